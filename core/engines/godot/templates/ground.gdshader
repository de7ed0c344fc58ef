// Shadowbench baked plant shadows. growth_tiles.gd gives it each tile's values.
shader_type spatial;
render_mode unshaded;

// These come first, since Godot lets no parameter take the name of an earlier global.
{{vertexFunctions}}

{{fragmentFunctions}}

uniform sampler2D ground : {{textureHint}};
// In linear colour, since Godot 3 does not convert the default of a colour uniform.
uniform vec4 shadowColor = vec4({{shadowColor}});
uniform vec3 shift = vec3({{shift}});
uniform float sway = {{sway}};

varying highp vec2 artUv;
varying highp vec2 maskUv;
varying highp vec2 ramp;
varying vec3 tint;

void vertex() {
  vec2 origin = {{matrix}}[3].xz;
  vec2 cosSin = INSTANCE_CUSTOM.xy;
  float growth = INSTANCE_CUSTOM.z;
  float seconds = TIME;
  artUv = UV;
  tint = COLOR.rgb;
  {{vertexBody}}
}

void fragment() {
  {{fragmentBody}}
  ALBEDO = shaded;
}
