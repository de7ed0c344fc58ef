void main() {
  gl_Position = clipFromWorld * placeInWorld();
#ifdef PERSPECTIVE
  // Levels built on a grid put vertices exactly level with a lamp, where w is 0 and SwiftShader's clipping overflows.
  float minW = 1e-4 * max(abs(gl_Position.x), abs(gl_Position.y));
  if (abs(gl_Position.w) < minW) gl_Position.w = -minW;
#endif
#ifdef CUTOUT
  passAlbedo();
#endif
}
