// The texture's alpha is the shadow, already blurred.
precision mediump float;
uniform mediump sampler2D atlas;
uniform vec4 shadowTint;
varying highp vec2 v_uv;
varying float v_fade;

void main() {
  gl_FragColor = shadowTint * (texture2D(atlas, v_uv).a * v_fade);
}
