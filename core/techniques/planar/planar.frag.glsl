uniform vec4 shadowTint;
varying highp float vClearance;

void main() {
#ifdef SUNKEN
  if (vClearance < 0.0) discard;
#endif
#ifdef CUTOUT
  if (albedo().a < cutoff) discard;
#endif
  gl_FragColor = shadowTint;
}
