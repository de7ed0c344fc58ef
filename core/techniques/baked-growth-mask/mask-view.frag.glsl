uniform sampler2D ground;
varying highp vec2 vUv;

void main() {
  gl_FragColor = texture2D(ground, vUv);
}
