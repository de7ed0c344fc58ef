// What is left of a spot or point light: `falloff` in rules.ts, from the squared distance in ranges, times the cone's
// edge. `cone` is a plane over the directions to the light, which is 0 at the outer angle and 1 at the inner.
mediump float strengthAt(mediump float squared, mediump vec3 toLight, highp vec4 cone) {
  mediump float edge = clamp(dot(toLight, cone.xyz) + cone.w, 0.0, 1.0);
  return edge * edge * clamp(1.0 - squared * squared, 0.0, 1.0) / (1.0 + FALLOFF_STEEPNESS * squared);
}
