/** Tells which of a level's moving meshes are one thing, such as the limbs of a character, and so share a blob. */
import Flatbush from 'flatbush'
import { gapBetween } from '../../../scene/bounds.ts'
import type { SceneObject } from '../../../scene/mesh-scene.ts'

/** Meshes count as touching across a gap of this share of one's radius. */
const GAP_SHARE = 0.25

/** Groups the objects that come from one prefab and touch, directly or through others. Each must have a `unit`. */
export function assembliesOf(objects: SceneObject[]): SceneObject[][] {
  if (objects.length === 0) return []
  const index = new Flatbush(objects.length)
  for (const { unit } of objects) index.add(unit!.box.min[0], unit!.box.min[2], unit!.box.max[0], unit!.box.max[2])
  index.finish()
  const left = new Set(objects)
  const assemblies: SceneObject[][] = []
  for (const first of left) {
    left.delete(first)
    const members = [first]
    for (const { unit, prefab } of members) {
      const { box, bounds } = unit!
      const gap = GAP_SHARE * bounds.radius
      for (const at of index.search(box.min[0] - gap, box.min[2] - gap, box.max[0] + gap, box.max[2] + gap)) {
        const other = objects[at]
        if (other.prefab === prefab && gapBetween(box, other.unit!.box) <= gap && left.delete(other))
          members.push(other)
      }
    }
    assemblies.push(members)
  }
  return assemblies
}
