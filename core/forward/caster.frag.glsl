// The target has only depth.
void main() {
#ifdef CUTOUT
  if (albedo().a < cutoff) discard;
#endif
  gl_FragColor = vec4(0.0);
}
