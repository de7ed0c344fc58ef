// The attenuation of a spot or point light: distance falloff, as `falloff` in rules.ts, times the spot's angular
// falloff. `squared` is (distance / range)^2. `cone` maps the direction to the light linearly to 0 at the outer angle
// and 1 at the inner.
mediump float attenuation(mediump float squared, mediump float steepness, mediump vec3 toLight, highp vec4 cone) {
  mediump float edge = clamp(dot(toLight, cone.xyz) + cone.w, 0.0, 1.0);
  return edge * edge * clamp(1.0 - squared * squared, 0.0, 1.0) / (1.0 + steepness * squared);
}
