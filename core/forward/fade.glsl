// In shadow distances: the eye and 1, or for an orthographic camera the plane that it looks out of.
uniform highp vec4 fadeFrom;

// 1 up to four fifths of the shadow distance, and 0 from its end.
float unfaded() {
#if IS_PERSPECTIVE
  highp vec3 fromEye = vWorld * fadeFrom.w - fadeFrom.xyz;
#else
  highp float fromEye = dot(vWorld, fadeFrom.xyz) + fadeFrom.w;
#endif
  return clamp((1.0 - dot(fromEye, fromEye)) / (1.0 - 0.8 * 0.8), 0.0, 1.0);
}
