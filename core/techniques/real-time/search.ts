/** The settings of shadow maps that the tuner tries. */
import type { Patch } from '../../base/finding.ts'
import { engineOf, usesSetting } from '../../engines/engines.ts'
import { castersAmong, moversOf } from '../../forward/rules.ts'
import { distanceFrom, visibleObjects } from '../../forward/visibility.ts'
import type { MeshScene } from '../../scene/mesh-scene.ts'
import type { Need } from '../../scene/needs.ts'
import { meshSpace, pixelLightAxis, TEXTURE_SIDES } from '../shared/mesh/mesh-space.ts'
import { axisOf, patchesFor, type SearchSpace, type SettingWords } from '../shared/search-space.ts'
import type { TechniqueSearch } from '../shared/technique.ts'

/** The shadow distances to try, as shares of the way from the nearest caster in view to the farthest. */
const DISTANCE_SHARES = [1.2, 0.8, 0.55, 0.35]

function distancesOf(scene: MeshScene): number[] {
  let [near, far] = [Infinity, 0]
  for (const { bounds } of castersAmong(visibleObjects(scene))) {
    const metres = distanceFrom(scene.camera, bounds.center)
    near = Math.min(near, Math.max(0, metres - bounds.radius))
    far = Math.max(far, metres + bounds.radius)
  }
  if (far === 0) return []
  return DISTANCE_SHARES.map((share) => Math.min(100_000, Number((near + share * (far - near)).toPrecision(2))))
}

/**
 * Turns map caching off where something moves that the scene does not know of. Maps are already redrawn for objects
 * that are marked as moving.
 */
function cachingPatch(scene: MeshScene, needs: Need[]): Patch {
  const moves = needs.includes('light-moves') || (needs.includes('objects-move') && moversOf(scene).length === 0)
  return moves && scene.quality.cacheMaps ? { 'quality.cacheMaps': false } : {}
}

/** The search space for shadow maps, limited to values that the scene's engine supports. */
export function mapSpace(
  scene: MeshScene,
  needs: Need[],
): Pick<Required<SearchSpace>, 'axes' | 'ladder' | 'orderedPaths' | 'paired'> {
  const { quality, lights } = scene
  const { taps, cascades, localMapSizes: lampSides } = engineOf(quality).settings
  const casts = (isSun: boolean): boolean =>
    lights.some(({ kind, castsShadow }) => castsShadow && (kind === 'directional') === isSun)

  const hasLamps = casts(false) && usesSetting(quality, 'localMapSize')

  const bySide =
    casts(true) || !hasLamps
      ? patchesFor('quality.mapSize', TEXTURE_SIDES)
      : patchesFor('quality.localMapSize', lampSides)
  const byLevel = patchesFor('quality.resolution', ['low', 'medium', 'high', 'very-high'])
  return {
    axes: [
      [{ 'quality.shadows': true, ...cachingPatch(scene, needs) }],
      axisOf('quality.taps', quality.taps, taps),
      pixelLightAxis(scene),
      axisOf('quality.distance', quality.distance, distancesOf(scene)),
      ...(casts(true) ? [axisOf('quality.cascades', quality.cascades, cascades)] : []),
      ...(casts(true) && hasLamps ? [axisOf('quality.localMapSize', quality.localMapSize, lampSides)] : []),
    ],
    ladder: usesSetting(quality, 'resolution') ? byLevel : bySide,
    orderedPaths: ['quality.taps', 'quality.cascades', 'quality.localMapSize'],
    // Together they set the size of a texel.
    paired: ['quality.cascades', 'quality.distance'],
  }
}

export const MAP_SIZE_WORDS: SettingWords = {
  'quality.mapSize': (side: number) => `${side} map`,
  'quality.resolution': (level: string) => `${level.replace('-', ' ')} resolution`,
  'quality.localMapSize': (side: number) => `${side} for lamps`,
}

export const MAP_LOOKUP_WORDS: SettingWords = {
  'quality.cascades': (count: number) => (count > 1 ? `${count} cascades` : ''),
  'quality.distance': (metres: number | null) => (metres === null ? '' : `to ${metres} m`),
  'quality.taps': (taps: number) => (taps > 1 ? `${taps} taps` : 'hard'),
}

export const realTimeSearch: TechniqueSearch<MeshScene> = {
  spaces: (scene, needs) => [meshSpace(scene, mapSpace(scene, needs))],
  words: { ...MAP_SIZE_WORDS, ...MAP_LOOKUP_WORDS },
}
