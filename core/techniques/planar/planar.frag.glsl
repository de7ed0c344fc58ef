uniform vec4 shadowInk;
varying highp float vClearance;

void main() {
#ifdef SUNKEN
  if (vClearance < 0.0) discard;
#endif
#ifdef CUTOUT
  if (paint().a < cutoff) discard;
#endif
  gl_FragColor = shadowInk;
}
