void main() {
  gl_Position = clipFromWorld * placeInWorld();
#ifdef CUTOUT
  passPaint();
#endif
}
