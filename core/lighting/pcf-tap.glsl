// Half precision has 11 bits: too few for a place on the map or for a 16-bit depth, and plenty for weights.
uniform highp sampler2D shadowMap$;
uniform highp vec2 uvPerTexel$;

// How much of a point is in shadow, from four comparisons blended bilinearly: one tap of a hardware shadow sampler.
float pcfTap$(highp vec2 texel, highp float depth) {
  highp vec2 corner = floor(texel);
  vec2 weight = texel - corner;
  highp vec4 uvs = (corner.xyxy + vec4(0.5, 0.5, 1.5, 1.5)) * uvPerTexel$.xyxy;
  highp vec4 nearest = vec4(
    texture2D(shadowMap$, uvs.xy).r,
    texture2D(shadowMap$, uvs.zy).r,
    texture2D(shadowMap$, uvs.xw).r,
    texture2D(shadowMap$, uvs.zw).r
  );
  vec4 hidden = step(nearest, vec4(depth));
  vec2 row = mix(hidden.xy, hidden.zw, weight.y);
  return mix(row.x, row.y, weight.x);
}
