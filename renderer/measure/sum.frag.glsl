// Sums blocks of texels. BLOCK and SPLIT are defined in front.
precision highp float;
uniform highp sampler2D values;
uniform vec2 size;
// No texel counts for more than this.
uniform float cap;
// The blocks in a row, and the row of the target at which they start.
uniform vec2 sheet;
// 1 to sum each texel's multiples of SPLIT apart from its remainder, in a second row of blocks to the right. Else 0.
uniform float splits;

void main() {
  vec2 block = floor(gl_FragCoord.xy) - vec2(0.0, sheet.y);
  bool wantsMultiples = block.x >= sheet.x;
  if (wantsMultiples) block.x -= sheet.x;
  vec4 sum = vec4(0.0);
  for (int y = 0; y < BLOCK; y++) {
    for (int x = 0; x < BLOCK; x++) {
      vec2 uv = (block * float(BLOCK) + vec2(x, y) + 0.5) / size;
      if (uv.x >= 1.0 || uv.y >= 1.0) continue;
      vec4 value = min(texture2D(values, uv), cap);
      vec4 multiples = floor(value * (splits / SPLIT));
      sum += wantsMultiples ? multiples : value - multiples * SPLIT;
    }
  }
  gl_FragColor = sum;
}
