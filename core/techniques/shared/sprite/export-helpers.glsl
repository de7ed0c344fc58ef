// Helpers for exported shaders only. The preview needs neither, since its atlas is premultiplied and padded.

vec4 premultiplied(vec4 straight) {
  return vec4(straight.rgb * straight.a, straight.a);
}

float inBox(highp vec2 at, highp vec2 low, highp vec2 high) {
  vec2 inside = step(low, at) * step(at, high);
  return inside.x * inside.y;
}
