/**
 * Generates the GLSL for bilinear PCF, since WebGL 1 has no shadow sampler. Taps that are a whole number of texels
 * apart share their weights and overlap, so each texel is read once: 16 taps take 25 lookups, not 64.
 */
import { groupBy } from '../base/lists.ts'
import type { Vec2 } from '../base/vectors.ts'
import type { Quality } from '../params/quality.ts'
import { TAP_OFFSETS } from './filter.ts'

/** A tap's four texels, in the order of `weights` below. */
const CORNERS: Vec2[] = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
]

function vec2([x, y]: Vec2): string {
  return `vec2(${x.toFixed(3)}, ${y.toFixed(3)})`
}

/** GLSL that adds a group of taps to `hidden`. They must all lie a whole number of texels from the first. */
function latticeSource([first, ...others]: Vec2[]): string {
  const reads = [first, ...others].flatMap(([x, y]) =>
    CORNERS.map(([right, down], corner) => ({
      texel: [Math.round(x - first[0]) + right, Math.round(y - first[1]) + down] as Vec2,
      weight: `weights.${'xyzw'[corner]}`,
    })),
  )
  const texels = [...groupBy(reads, ({ texel }) => texel.join()).values()].map((uses) => ({
    hidden: `step(texture2D(shadowMap$, uv + ${vec2(uses[0].texel)} * uvPerTexel$).r, depth)`,
    weights: uses.map(({ weight }) => weight).sort(),
  }))
  const terms = [...groupBy(texels, ({ weights }) => weights.join()).values()].map((alike) => {
    const { weights } = alike[0]
    const sum = alike.map(({ hidden }) => hidden).join('\n    + ')
    return `  hidden += (${sum})${weights.length === CORNERS.length ? '' : ` * (${weights.join(' + ')})`};`
  })
  return `
  at = texel + ${vec2(first)};
  corner = floor(at);
  share = at - corner;
  uv = (corner + 0.5) * uvPerTexel$;
  weights = vec2(1.0 - share.x, share.x).xyxy * vec2(1.0 - share.y, share.y).xxyy;
${terms.join('\n')}`
}

/** The name tells the cost model how many taps of a hardware shadow sampler the function stands for. */
export function pcfName(taps: Quality['taps']): string {
  return `pcfTaps${taps}Of$`
}

const sources = new Map<number, string>()

/** Defines a function that gives the sum of the taps, each from 0 in the light to 1 in shadow. */
export function pcfSource(taps: Quality['taps']): string {
  if (!sources.has(taps)) {
    const lattices = groupBy(TAP_OFFSETS[taps], (offset) =>
      offset.map((part) => (part - Math.floor(part)).toFixed(3)).join(),
    )
    sources.set(
      taps,
      `// Half precision has 11 bits: too few for a place on the map or for a 16-bit depth, and plenty for weights.
uniform highp sampler2D shadowMap$;
uniform highp vec2 uvPerTexel$;

float ${pcfName(taps)}(highp vec2 texel, highp float depth) {
  highp vec2 at, corner, uv;
  vec2 share;
  vec4 weights;
  float hidden = 0.0;${[...lattices.values()].map(latticeSource).join('')}
  return hidden;
}`,
    )
  }
  return sources.get(taps)!
}
