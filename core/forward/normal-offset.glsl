// Normal offset bias: the shadow lookup moves along the normal, scaled by the sine of the angle to the light. Over a
// filter reach r, the surface's own depth changes by r * tan(angle). An offset d along the normal clears a depth of
// d / cos(angle). So d = r * sin(angle) prevents acne at any angle, and is zero on a surface that faces the light.
// The caller multiplies by r.
mediump vec3 normalOffsetOf(mediump vec3 normal, mediump vec3 toLight) {
  mediump float cosine = dot(normal, toLight);
  return normal * sqrt(clamp(1.0 - cosine * cosine, 0.0, 1.0));
}
