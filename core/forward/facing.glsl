// -1 where the object's matrix mirrors, else 1.
uniform float handedness;

// A vector that sticks out of the front, turned to the side that is seen.
vec3 facing(vec3 outward) {
#ifdef DOUBLE_SIDED
  return outward * (gl_FrontFacing ? handedness : -handedness);
#else
  return outward;
#endif
}
