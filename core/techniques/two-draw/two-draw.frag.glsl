// TAPS is a list of TAP(x, y, weight), with x and y in steps from the middle.
#extension GL_EXT_shader_texture_lod : require
precision mediump float;
uniform mediump sampler2D atlas;
uniform vec4 shadowTint;
uniform highp vec2 stepUv;
uniform float level;
varying highp vec2 v_uv;
varying float v_fade;

float tap(highp vec2 uv) {
  return texture2DLodEXT(atlas, uv, level).a;
}

#define TAP(x, y, weight) alpha += weight * tap(v_uv + vec2(x, y) * stepUv);

float blurredAlpha() {
  float alpha = 0.0;
  TAPS
  return alpha;
}

void main() {
  gl_FragColor = shadowTint * (blurredAlpha() * v_fade);
}
