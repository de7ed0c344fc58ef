// A plane's depth changes by the tangent of its tilt for each texel, and a step along its normal gains the secant. So a
// step of the sine, times the filter's reach, clears it at any tilt, and never pulls a shadow from its caster's foot.
mediump vec3 normalOffsetOf(mediump vec3 normal, mediump vec3 toLight) {
  mediump float cosine = dot(normal, toLight);
  return normal * sqrt(clamp(1.0 - cosine * cosine, 0.0, 1.0));
}
