attribute highp vec2 corner;
uniform highp vec2 uvScale;
varying highp vec2 v_uv;

void main() {
  v_uv = corner * uvScale;
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
