/** A floor that is the only caster is drawn into maps and masks at full cost, and shades nothing. */
import type { Finding } from '../../../base/finding.ts'
import { castersAmong } from '../../../forward/rules.ts'
import { movedBounds, sizeOf } from '../../../scene/bounds.ts'
import type { MeshScene, SceneObject } from '../../../scene/mesh-scene.ts'
import { floorsOf } from './floors.ts'
import { grownBounds } from './footprints.ts'
import { namesOf } from './layer.ts'

/** Of a floor's narrower side: how thick it may be, and the least drop below its top that shows a shadow. */
const THICKNESS_SHARE = 0.1
const DROP_SHARE = 1e-4

/** Whether no caster lies between a light and anything that could show its shadow. */
function shadeNothing({ objects, lights }: MeshScene, casters: SceneObject[]): boolean {
  let [top, narrowest] = [-Infinity, Infinity]
  for (const { geometry, worldFromObject } of casters) {
    const box = movedBounds(grownBounds(geometry), worldFromObject)
    const [width, height, depth] = sizeOf(box)
    if (height > THICKNESS_SHARE * Math.min(width, depth)) return false
    top = Math.max(top, box.max[1])
    narrowest = Math.min(narrowest, width, depth)
  }
  const areAbove = lights.every(
    ({ kind, direction, position, castsShadow }) =>
      !castsShadow || (kind === 'directional' ? direction[1] < 0 : position[1] > top),
  )
  const { corners } = floorsOf(objects)
  return (
    areAbove &&
    corners.length > 0 &&
    corners.every((value, at) => at % 3 !== 1 || value >= top - DROP_SHARE * narrowest)
  )
}

/** For a technique whose work differs from the baseline's even then, so that its counts do not give it away. */
export function reviewFloorOnly(scene: MeshScene, subject: string): Finding[] {
  const casters = castersAmong(scene.objects)

  if (casters.length === 0 || !shadeNothing(scene, casters)) return []
  const message = `It draws no shadow: only the floor (${namesOf(casters)}) casts, and nothing lies under it.`
  const fix = { text: 'Let what stands on the floor cast. The doctor says why it does not.' }
  return [{ code: 'no-shadow-drawn', severity: 'warning', subject, message, fix }]
}
