void main() {
  gl_Position = clipFromWorld * placeInWorld();
}
