uniform sampler2D art;
varying highp vec2 vUv;

void main() {
  gl_FragColor = vec4(texture2D(art, vUv).rgb, 1.0);
}
