// A plane equation whose value at a world position is the size of a screen pixel there, in metres.
uniform highp vec4 pixelMetres;

vec3 shaded$(vec3 color) {
  highp vec4 scale;
  highp vec4 offset;
  highp vec2 origin;
  pickCascade$(vMap$, scale, offset, origin);
  // Blue, green, yellow and red, from near to far.
  vec3 tint = vec3(0.25, 0.5, 1.0);
  if (offset.w > 0.5) tint = vec3(0.2, 0.9, 0.4);
  if (offset.w > 1.5) tint = vec3(1.0, 0.85, 0.15);
  if (offset.w > 2.5) tint = vec3(1.0, 0.3, 0.3);

  highp vec2 texel = vMap$.xy * scale.xy + offset.xy;
  float checker = 2.0 * mod(floor(texel.x + 0.5) + floor(texel.y + 0.5), 2.0) - 1.0;
  // The grid shows only where texels are larger than pixels, which is where shadows look blocky.
  highp float pixelsPerTexel = 1.0 / (scale.x * dot(vec4(vWorld, 1.0), pixelMetres));
  bool isOnMap = texel == clamp(texel, inTile$.xy, inTile$.zw);
  float grid = isOnMap ? checker * clamp(pixelsPerTexel - 1.0, 0.0, 1.0) : 0.0;

  vec3 marked = dot(color, vec3(0.3, 0.59, 0.11)) * 0.8 * tint;
#ifndef ADDITIVE
  marked += 0.2 * tint;
#endif
  return mix(color, marked * (1.0 + 0.2 * grid), distanceFade());
}
