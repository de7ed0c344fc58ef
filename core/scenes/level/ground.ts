/** The floor that a model without one is given. */
import { mat4 } from 'gl-matrix'
import { perObject } from '../../base/cache.ts'
import { movedBounds, sizeOf, sphereAround } from '../../scene/bounds.ts'
import { wholeGeometry, type LevelLayout, type PartInstance } from './layout.ts'
import type { LevelParams } from './params.ts'
import { partOf, turned } from './village/solids.ts'

/** It takes the default sun's shadow, which is as long as the model is high, and one of half that sun's height. */
const REACH_PER_HEIGHT = 2
/** Below the model by this share of its radius, so that a flat underside does not fight it for depth. */
const GAP = 0.001

/** Its part has no material among the model's. */
export const groundInstance = perObject(({ model, box, sphere }: LevelLayout): PartInstance => {
  const [width, height, depth] = sizeOf(box)
  const radius = 0.65 * Math.hypot(width, depth) + REACH_PER_HEIGHT * height || 1
  const part = partOf(
    turned(48, [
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
