/**
 * Splits a texture into chunks that are each quick to generate and upload. An 8192×8192 page is 341 MiB with its mip
 * levels, and takes seconds to generate.
 */
import { blankImage, paste, type Image } from '../base/image.ts'
import type { Texture } from './pass.ts'
import { halved, levelCount, transferOf } from './texture.ts'

const CHUNK_SIDE = 256
const CHUNK_LEVELS = 4
const STRIP_TEXELS = 2 ** 20

/** Texels of one mip level, with their top left corner. */
export interface UploadChunk {
  level: number
  x: number
  y: number
  image: Image
}

function* strips(levels: Image[]): Generator<UploadChunk> {
  for (const [level, { width, height, data }] of levels.entries()) {
    const rows = Math.ceil(STRIP_TEXELS / width)
    for (let y = 0; y < height; y += rows) {
      const image = {
        width,
        height: Math.min(rows, height - y),
        data: data.subarray(4 * y * width, 4 * (y + rows) * width),
      }
      yield { level, x: 0, y, image }
    }
  }
}

/** Covers every texel of every mip level once. A large texture with `paint` is never whole in memory. */
export function* chunksOf(texture: Texture): Generator<UploadChunk> {
  const { width, height, generateRect, storage } = texture
  if (!generateRect || Math.min(width, height) < CHUNK_SIDE) return yield* strips(texture.levels())
  const transfer = transferOf(texture.srgb)
  // Each chunk is halved to give its part of the first mip levels. The remaining levels come from `rest`, a small image
  // that is assembled from the last halving of every chunk.
  const halvings = storage.mipmaps ? CHUNK_LEVELS : 0
  let rest = storage.mipmaps && blankImage({ width: width >> halvings, height: height >> halvings })
  for (let y = 0; y < height; y += CHUNK_SIDE) {
    for (let x = 0; x < width; x += CHUNK_SIDE) {
      let image = generateRect({
        x,
        y,
        width: Math.min(CHUNK_SIDE, width - x),
        height: Math.min(CHUNK_SIDE, height - y),
      })
      for (let level = 0; level < halvings; level++, image = halved(image, transfer)) {
        yield { level, x: x >> level, y: y >> level, image }
      }
      if (rest) paste(rest, image, x >> halvings, y >> halvings)
      else yield { level: 0, x, y, image }
    }
  }
  for (let level = halvings; rest && level < levelCount(texture); level++, rest = halved(rest, transfer)) {
    yield { level, x: 0, y: 0, image: rest }
  }
}
