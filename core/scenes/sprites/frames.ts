import { perObject } from '../../base/cache.ts'
import { InputError } from '../../base/errors.ts'
import type { Atlas } from '../../scene/atlas.ts'

const MAX_LISTED_NAMES = 8

const indicesByName = perObject(({ frames }: Atlas) => new Map(frames.map(({ name }, index) => [name, index])))

/** The frame's index. `path` is the parameter that named it. */
export function frameNamed(atlas: Atlas, name: string, path: string): number {
  const index = indicesByName(atlas).get(name)
  if (index !== undefined) return index
  const { frames } = atlas
  const names = frames.slice(0, MAX_LISTED_NAMES).map((frame) => `"${frame.name}"`)
  const more = frames.length > MAX_LISTED_NAMES ? ` and ${frames.length - MAX_LISTED_NAMES} more` : ''
  throw new InputError(`${path} is "${name}", but ${atlas.name} has no such frame; it has ${names.join(', ')}${more}`)
}
