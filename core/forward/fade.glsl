// For a perspective camera this is (eye, 1), and for an orthographic one the plane equation of view depth. Either is
// divided by the shadow distance.
uniform highp vec4 fadeFrom;

// The distance fade: 1 up to four fifths of the shadow distance, falling to 0 at the shadow distance.
float distanceFade() {
#if IS_PERSPECTIVE
  highp vec3 fromEye = vWorld * fadeFrom.w - fadeFrom.xyz;
#else
  highp float fromEye = dot(vWorld, fadeFrom.xyz) + fadeFrom.w;
#endif
  return clamp((1.0 - dot(fromEye, fromEye)) / (1.0 - 0.8 * 0.8), 0.0, 1.0);
}
