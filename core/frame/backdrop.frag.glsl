precision mediump float;
uniform mediump sampler2D picture;
varying highp vec2 v_uv;

void main() {
  gl_FragColor = texture2D(picture, v_uv);
}
