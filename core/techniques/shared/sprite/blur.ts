/**
 * How the techniques approximate a Gaussian blur. All match its variance, which is the sum of the variances of the
 * filters applied: the mip level, the bilinear lookup and the pattern of taps.
 */
import { GOLDEN_ANGLE, type Vec2 } from '../../../base/vectors.ts'
import type { SpriteScene } from '../../../scene/sprite-scene.ts'

/** The largest spacing of taps on a mip level, in texels of level 0. Taps further apart show as separate copies. */
function maxTapSpacing(level: number): number {
  return level === 0 ? 1.25 : 1.5 * 2 ** level
}

/**
 * The variance, in texels², of a bilinear lookup in a box-filtered mip level. Trilinear filtering mixes two levels'
 * variances.
 */
function levelVariance(level: number): number {
  const whole = (index: number): number => (index === 0 ? 0 : 4 ** index / 4)
  const lower = Math.floor(level)
  return whole(lower) + (level - lower) * (whole(lower + 1) - whole(lower))
}

/** The mip level that is really sampled when this one is requested, given the scene's mipmap and filter settings. */
export function sampledLevel({ view, filter }: SpriteScene, level: number): number {
  if (!view.texture.mipmaps || level < 0) return 0
  return filter === 'trilinear' ? level : Math.round(level)
}

/** The level that the GPU picks for the sprite itself. */
export function spriteLevel(scene: SpriteScene, bias = 0): number {
  return sampledLevel(scene, bias - Math.log2(scene.scale))
}

export function sigmaTexels({ shadow, scale }: SpriteScene): number {
  return shadow.radiusPx / 2 / scale
}

/** The variance of the shadow's blur, plus that of the filtering that the sprite gets anyway. */
function wantedVariance(scene: SpriteScene): number {
  return sigmaTexels(scene) ** 2 + levelVariance(spriteLevel(scene))
}

/** The level at which one lookup is as wide as the Gaussian. */
export function blurLevel(scene: SpriteScene): number {
  const variance = wantedVariance(scene)
  let lower = 0
  while (levelVariance(lower + 1) <= variance) lower++
  const fraction = (variance - levelVariance(lower)) / (levelVariance(lower + 1) - levelVariance(lower))
  return sampledLevel(scene, lower + fraction)
}

/** A row of Pascal's triangle that sums to 1. Its variance is (taps - 1) / 4. */
export function binomialWeights(taps: number): number[] {
  const weights = [2 ** (1 - taps)]
  for (let i = 1; i < taps; i++) weights.push((weights[i - 1] * (taps - i)) / i)
  return weights
}

/** The mip level and spacing for a square grid of binomial taps: the finest level that leaves no gaps between them. */
export function gridBlur(scene: SpriteScene, tapsPerSide: number): { level: number; stepTexels: number } {
  if (tapsPerSide === 1 || scene.shadow.radiusPx === 0) return { level: blurLevel(scene), stepTexels: 0 }
  const stepAt = (level: number): number =>
    Math.sqrt(Math.max(0, wantedVariance(scene) - levelVariance(level)) / ((tapsPerSide - 1) / 4))
  let level = Math.floor(spriteLevel(scene))
  while (scene.view.texture.mipmaps && stepAt(level) > maxTapSpacing(level)) level++
  return { level, stepTexels: stepAt(level) }
}

/** Equally weighted points with a unit Gaussian's mean and variance: a sunflower spiral, denser in the middle. */
export function spiralTaps(count: number): Vec2[] {
  if (count === 1) return [[0, 0]]
  const [xs, ys] = [Math.cos, Math.sin].map((along) => {
    const values = Array.from(
      { length: count },
      (_, i) => Math.sqrt(-2 * Math.log(1 - (i + 0.5) / count)) * along(i * GOLDEN_ANGLE),
    )
    const mean = values.reduce((sum, value) => sum + value) / count
    const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / count)
    return values.map((value) => (value - mean) / deviation)
  })
  return xs.map((x, i) => [x, ys[i]])
}
