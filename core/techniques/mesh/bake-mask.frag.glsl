varying highp float vSprout;

void main() {
  gl_FragColor = vec4(vSprout);
}
