// The full-grown plants, seen from straight above.
attribute vec3 position;
attribute vec4 section;
uniform float clipPerMetre;
varying float vSprout;

void main() {
  vSprout = section.w;
  gl_Position = vec4(position.xz * clipPerMetre, 0.0, 1.0);
}
