/** The floor that a model without one is given. */
import { mat4 } from 'gl-matrix'
import { perObject } from '../../base/cache.ts'
import { movedBounds, sizeOf, sphereAround } from '../../scene/bounds.ts'
import { wholeGeometry, type LevelLayout, type PartInstance } from './layout.ts'
import type { LevelParams } from './params.ts'
import { partOf, revolved } from './village/solids.ts'

/**
 * The floor's margin, in model heights. It holds the default sun's shadow, which is one height long, and a shadow twice
 * that long.
 */
const REACH_PER_HEIGHT = 2
/** The floor lies this share of the model's radius below it, so that a flat underside does not z-fight with it. */
const GAP = 0.001

/** The floor's part has the material index -1, since its material is not one of the model's. */
export const groundInstance = perObject(({ model, box, sphere }: LevelLayout): PartInstance => {
  const [width, height, depth] = sizeOf(box)
  const radius = 0.65 * Math.hypot(width, depth) + REACH_PER_HEIGHT * height || 1
  const part = partOf(
    revolved(48, [
      [radius, 0, '#aab29b'],
      [0, 0, ''],
    ]),
    -1,
  )
  const [x, , z] = sphereAround(box).center
  const worldFromObject = mat4.fromTranslation(mat4.create(), [x, box.min[1] - GAP * sphere.radius, z])
  const own = movedBounds(part.bounds, worldFromObject)
  const ids = new Set(model.nodes.map((node) => node.id))
  let id = 'ground'
  while (ids.has(id)) id = `added-${id}`
  return {
    id,
    part,
    geometry: wholeGeometry(part),
    worldFromObject,
    box: own,
    bounds: { ...sphereAround(own), radius },
  }
})

export function addsGround({ ground }: LevelParams, { hasGround }: LevelLayout): boolean {
  return ground === 'on' || (ground === 'auto' && !hasGround)
}
