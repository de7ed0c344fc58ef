/** Tells what moves from what can be baked, and words the difference. */
import { perObject } from '../../../base/cache.ts'
import { someOf, stemOf } from '../../../base/names.ts'
import { plural } from '../../../base/units.ts'
import { isMover, type SceneObject } from '../../../scene/mesh-scene.ts'

/** The objects that can cast or hold a baked shadow. */
export const stillAmong = perObject((objects: SceneObject[]) =>
  objects.some(isMover) ? objects.filter((object) => !isMover(object)) : objects,
)

/** `7 objects that move (hero, coin)`. They are named by their prefabs, since a mesh is often called just Mesh. */
export function moverWords(movers: SceneObject[]): string {
  const count = new Set(movers.map(({ id }) => id)).size
  const names = new Set(movers.map(({ id, prefab }) => (prefab === undefined ? id : stemOf(prefab))))
  return `${plural(count, 'object that moves', 'objects that move')} (${someOf([...names])})`
}
