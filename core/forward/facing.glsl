// -1 where the object's matrix mirrors, else 1.
uniform float handedness;

// Flips a normal, or a normal offset, on the back faces of a double-sided surface.
vec3 facing(vec3 outward) {
#ifdef DOUBLE_SIDED
  return outward * (gl_FrontFacing ? handedness : -handedness);
#else
  return outward;
#endif
}
