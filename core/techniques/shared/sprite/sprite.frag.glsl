precision mediump float;
uniform mediump sampler2D atlas;
varying highp vec2 v_uv;
varying float v_fade;

void main() {
  gl_FragColor = texture2D(atlas, v_uv) * v_fade;
}
