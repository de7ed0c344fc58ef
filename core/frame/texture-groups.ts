/** Which frames can have their textures on the GPU together. Each sprite technique has its own copy of the atlas. */
import { sum } from '../base/lists.ts'
import { materialsOf, samplersOf, type Pass, type Texture } from './pass.ts'

/** By key, as WebGL holds them: RGBA8 with sides that are powers of two. */
export type TextureBytes = Map<string, number>

function bytesOf({ width, height, storage }: Texture): number {
  return 4 * width * height * (storage.mipmaps ? 4 / 3 : 1)
}

export function textureBytesOf(passes: Pass[]): TextureBytes {
  const sampled = materialsOf(passes).flatMap(samplersOf)
  return new Map(sampled.flatMap(([, each]) => (each.kind === 'texture' ? [[each.key, bytesOf(each)]] : [])))
}

/** A texture that several use counts once. */
export function totalBytes(users: TextureBytes[]): number {
  return sum(new Map(users.flatMap((textures) => [...textures])).values())
}

/** The frames' indices in groups that each fit in `roomBytes`, or else are as small as can be. */
export function groupsWithin(roomBytes: number, frames: Pass[][]): number[][] {
  const textures = frames.map(textureBytesOf)
  const bytes = (...group: number[]): number => totalBytes(group.map((index) => textures[index]))
  const groups: number[][] = []
  for (const index of frames.keys()) {
    const group = groups.find((some) => bytes(...some, index) <= Math.max(roomBytes, bytes(...some), bytes(index)))
    if (group) group.push(index)
    else groups.push([index])
  }
  return groups
}
