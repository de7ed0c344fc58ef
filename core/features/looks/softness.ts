/** How soft a 3D shadow the user asked for. As for sprites, softness is a blur radius of two standard deviations. */
import { vec3 } from 'gl-matrix'
import { sumOf } from '../../base/lists.ts'
import { threeDigits } from '../../base/units.ts'
import { TAP_OFFSETS } from '../../forward/filter.ts'
import { shadowMapsOf, type ShadowMapPlan } from '../../forward/maps.ts'
import { distanceFrom, isPerspective, visibleObjects } from '../../forward/visibility.ts'
import type { Quality } from '../../params/quality.ts'
import { MAX_SOFTNESS, type SoftnessParams } from '../../params/softness.ts'
import type { Preset } from '../../preset/preset.ts'
import { qualityOf, tierParams, tiersOf } from '../../run/cases.ts'
import { RADIANS_PER_DEGREE } from '../../scene/angles.ts'
import type { Light, MeshScene } from '../../scene/mesh-scene.ts'
import type { GardenScene } from '../../scenes/garden/garden.ts'
import type { LevelScene } from '../../scenes/level/level.ts'

export type LightGroup = keyof SoftnessParams

/** The sun's is in metres, and the lamps' in degrees. 0 is hard. */
export type Softness = Record<LightGroup, number>

/** A bilinear tap weighs texels by a tent that reaches one texel each way. */
const TAP_VARIANCE = 1 / 6

export function groupOf({ kind }: Light): LightGroup {
  return kind === 'directional' ? 'sun' : 'lamps'
}

export function radiusTexels(taps: Quality['taps']): number {
  const variance = TAP_OFFSETS[taps].reduce((sum, [x, y]) => sum + x * x + y * y, 0) / (2 * taps)
  return 2 * Math.sqrt(variance + TAP_VARIANCE)
}

/** One for a lamp. For a sun, that of the cascade which each caster in view falls in, weighed by its size on screen. */
function texelSizes(scene: MeshScene, { light, views }: ShadowMapPlan): { size: number; weight: number }[] {
  if (groupOf(light) === 'lamps') return [{ size: views[0].texelSpan / RADIANS_PER_DEGREE, weight: 1 }]
  const { camera } = scene
  const casters = new Set(views.flatMap((view) => view.casters))
  const inView = visibleObjects(scene).filter((object) => casters.has(object))
  return (inView.length > 0 ? inView : [...casters]).map(({ bounds: { center, radius } }) => {
    const holder = views.find(({ sphere }) => sphere && vec3.distance(sphere.center, center) < sphere.radius)
    const shrink = isPerspective(camera) ? Math.max(distanceFrom(camera, center), radius, camera.near) : 1
    return { size: (holder ?? views[views.length - 1]).texelSpan, weight: (radius / shrink) ** 2 }
  })
}

/** The median texel of a group's maps, in the unit of its softness. 0 where it has no map. */
export function usualTexel(scene: MeshScene, group: LightGroup): number {
  const maps = shadowMapsOf(scene).filter(({ light }) => groupOf(light) === group)
  const sizes = maps.flatMap((map) => texelSizes(scene, map)).sort((a, b) => a.size - b.size)
  let toHalf = sumOf(sizes, ({ weight }) => weight) / 2
  return sizes.find(({ weight }) => (toHalf -= weight) <= 0)?.size ?? 0
}

/**
 * What is set, or else what the preset's filter gives. One tap is hard, however coarse its map. Of an engine's tiers,
 * that with the most taps and then the finest map shows what the artist wants, and the others what they settle for.
 */
export function softnessOf(preset: Preset, scene: GardenScene | LevelScene): Softness {
  const tiers = tiersOf(preset).map((tier) => qualityOf(tierParams(preset, tier))!)
  const shadowed = tiers.filter(({ shadows }) => shadows)
  const qualities = shadowed.length > 0 ? shadowed : [{ ...scene.quality, shadows: true }]
  const taps = qualities.map((quality) => quality.taps).reduce((most, each) => (each > most ? each : most))
  const fromFilter = (group: LightGroup): number => {
    const softest = taps === 1 ? [] : qualities.filter((quality) => quality.taps === taps)
    const texels = softest.map((quality) => usualTexel({ ...scene, quality }, group)).filter((size) => size > 0)
    // Rounded, so that a tuned preset can hold the very figure.
    return texels.length > 0 ? Math.min(MAX_SOFTNESS[group], threeDigits(radiusTexels(taps) * Math.min(...texels))) : 0
  }
  const { sun, lamps }: Partial<SoftnessParams> = scene.view.softness
  return { sun: sun ?? fromFilter('sun'), lamps: lamps ?? fromFilter('lamps') }
}

/** The patch that writes the softness down, so that it no longer follows the filter. The garden has no lamps. */
export function softnessPatch(preset: Preset, scene: GardenScene | LevelScene): Record<string, number> {
  const softness = softnessOf(preset, scene)
  const groups = Object.keys(scene.view.softness) as LightGroup[]
  return Object.fromEntries(groups.map((group) => [`softness.${group}`, softness[group]]))
}
