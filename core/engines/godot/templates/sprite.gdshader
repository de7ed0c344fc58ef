// Shadowbench {{id}}. One material serves every sprite.
shader_type canvas_item;

// These come first, since Godot lets no parameter take the name of an earlier global.
{{functions}}

uniform vec4 shadowColor : {{colorHint}} = vec4({{shadowColor}});
uniform float level = {{level}};
{{?hasOffset}}// In texels, right and down.
{{?hasOffset}}uniform vec2 shadowOffset = vec2({{offset}});

varying highp vec2 uv;
varying vec4 tint;
{{?isBehind}}varying float isShadow;
{{!isBehind}}varying highp vec2 shadowUv;
{{?isShared}}varying highp vec2 boxMin;
{{?isShared}}varying highp vec2 boxMax;

void vertex() {
  uv = UV;
{{!readsColor}}  tint = COLOR;
{{?isFixed}}  shadowUv = uv - shadowOffset * TEXTURE_PIXEL_SIZE;
{{?isBehind}}  // The script marks a shadow's quad by moving its region two pages to the right.
{{?isBehind}}  isShadow = step(1.5, uv.x);
{{?isBehind}}  uv.x -= 2.0 * isShadow;
{{?readsColor}}  // The script has grown the quad. Its colour holds the offset and the middle of the frame's box, in UVs.
{{?readsColor}}  tint = vec4(1.0);
{{?readsColor}}  highp vec2 middle = COLOR.zw;
{{?readsColor}}  highp vec2 shift = COLOR.xy;
{{?readsColor}}  highp vec2 halfBox = abs(uv - middle) - max(sign(uv - middle) * shift, vec2(0.0));
{{?readsMatrix}}  // The script draws the frame's box around the origin, and it grows here to hold the shadow.
{{?readsMatrix}}  highp vec2 along = inverse(mat2(MODEL_MATRIX[0].xy, MODEL_MATRIX[1].xy)) * shadowOffset;
{{?readsMatrix}}  along *= length(shadowOffset) / max(length(along), 0.000001);
{{?readsMatrix}}  highp vec2 growth = sign(VERTEX) * max(sign(VERTEX) * along, vec2(0.0));
{{?readsMatrix}}  highp vec2 middle = uv - VERTEX * TEXTURE_PIXEL_SIZE;
{{?readsMatrix}}  highp vec2 shift = along * TEXTURE_PIXEL_SIZE;
{{?readsMatrix}}  highp vec2 halfBox = abs(VERTEX) * TEXTURE_PIXEL_SIZE;
{{?readsMatrix}}  VERTEX += growth;
{{?readsMatrix}}  uv += growth * TEXTURE_PIXEL_SIZE;
{{?isShared}}  shadowUv = uv - shift;
{{?isShared}}  boxMin = middle - halfBox;
{{?isShared}}  boxMax = middle + halfBox;
}

void fragment() {
{{?needsTexel}}  highp vec2 texelUv = TEXTURE_PIXEL_SIZE;
  {{body}}
{{?isFixed}}  COLOR = color;
{{!isFixed}}  // Straight alpha again, which is what Godot's modulate expects.
{{!isFixed}}  COLOR = vec4(color.rgb / max(color.a, 0.001), color.a);
}
