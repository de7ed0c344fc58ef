// Goes in front of a technique's fragment shader, whose lookups of one sampler are redirected here.

uniform highp vec2 counted_size;
uniform highp float counted_lastLevel;
uniform highp float counted_trilinear;

// Samples, those of them that blend two levels, and the texels that the widest one spans.
highp vec3 counted_fetches = vec3(0.0);
highp float counted_baseTexels = -1.0;

void counted_note(highp vec2 uv, highp float level) {
  if (counted_baseTexels < 0.0) {
    highp vec2 dx = dFdx(uv) * counted_size;
    highp vec2 dy = dFdy(uv) * counted_size;
    counted_baseTexels = abs(dx.x * dy.y - dx.y * dy.x);
  }
  level = clamp(level, 0.0, counted_lastLevel);
  // Hardware keeps about eight bits of the level's fraction.
  highp float blends = counted_trilinear * step(0.004, abs(level - floor(level + 0.5)));
  highp float finest = floor(level + 0.5 * (1.0 - blends));
  // However far apart lookups are, each loads no more than a 4×4 block.
  highp float texels = min(counted_baseTexels * exp2(-2.0 * finest), 16.0) * (1.0 + 0.25 * blends);
  counted_fetches = vec3(counted_fetches.xy + vec2(1.0, blends), max(counted_fetches.z, texels));
}

highp vec4 counted_texture2D(sampler2D image, highp vec2 uv, highp float bias) {
  highp vec2 dx = dFdx(uv) * counted_size;
  highp vec2 dy = dFdy(uv) * counted_size;
  counted_note(uv, 0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1e-12)) + bias);
  return texture2D(image, uv, bias);
}

highp vec4 counted_texture2D(sampler2D image, highp vec2 uv) {
  return counted_texture2D(image, uv, 0.0);
}

highp vec4 counted_texture2DLodEXT(sampler2D image, highp vec2 uv, highp float level) {
  counted_note(uv, level);
  return texture2DLodEXT(image, uv, level);
}
