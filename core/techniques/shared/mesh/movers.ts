/** Tells what moves from what can be baked, and words the difference. */
import { perObject } from '../../../base/cache.ts'
import { plural } from '../../../base/units.ts'
import { isMover, type SceneObject } from '../../../scene/mesh-scene.ts'
import { namesOf } from './layer.ts'

/** The objects that can cast or hold a baked shadow. */
export const stillAmong = perObject((objects: SceneObject[]) =>
  objects.some(isMover) ? objects.filter((object) => !isMover(object)) : objects,
)

/** `2 objects that move (hero, cart)`. */
export function moverWords(movers: SceneObject[]): string {
  const count = new Set(movers.map(({ id }) => id)).size
  return `${plural(count, 'object that moves', 'objects that move')} (${namesOf(movers)})`
}
