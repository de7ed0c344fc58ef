/** Simulates ETC2 compression of an alpha channel. Each 4×4 EAC block holds eight values around a base value. */
import type { Image } from '../base/image.ts'
import { clamped } from '../base/numbers.ts'

/** The format's sixteen sets of modifiers. Each has four more: for every m here, -m - 1. */
const MODIFIERS = [
  [2, 5, 8, 14],
  [2, 6, 9, 12],
  [1, 4, 7, 12],
  [1, 3, 5, 12],
  [2, 5, 7, 11],
  [2, 6, 8, 10],
  [3, 6, 7, 10],
  [2, 4, 7, 10],
  [1, 5, 7, 9],
  [1, 4, 7, 9],
  [1, 3, 7, 9],
  [1, 4, 6, 9],
  [2, 3, 6, 9],
  [0, 1, 2, 9],
  [3, 5, 7, 8],
  [2, 4, 6, 8],
].map((above) => [...above.map((modifier) => -modifier - 1).reverse(), ...above])
const MAX_MULTIPLIER = 15
const NEAR = [-1, 0, 1]

function nearest(palette: number[], value: number): number {
  let best = palette[0]
  for (const each of palette) if (Math.abs(each - value) < Math.abs(best - value)) best = each
  return best
}

/** Searches as a fast encoder does: it tries each set of modifiers, scaled to the block's range. */
function paletteFor(values: number[]): number[] {
  const [min, max] = [Math.min(...values), Math.max(...values)]
  let best = { palette: [min], error: min === max ? 0 : Infinity }
  for (const modifiers of MODIFIERS) {
    if (best.error === 0) break
    const stretch = Math.round((max - min) / (modifiers[7] - modifiers[0]))
    for (const multiplier of new Set(NEAR.map((step) => clamped(stretch + step, 1, MAX_MULTIPLIER)))) {
      for (const step of NEAR) {
        const base = clamped(Math.round((min + max + multiplier) / 2) + step, 0, 255)
        const palette = modifiers.map((modifier) => clamped(base + modifier * multiplier, 0, 255))
        let error = 0
        for (let i = 0; i < values.length && error < best.error; i++) {
          error += (nearest(palette, values[i]) - values[i]) ** 2
        }
        if (error < best.error) best = { palette, error }
      }
    }
  }
  return best.palette
}

/** A copy of the image with its alpha compressed and decoded again. The colours are unchanged. */
export function withEtc2Alpha(image: Image): Image {
  const { width, height } = image
  const data = image.data.slice()
  for (let top = 0; top < height; top += 4) {
    for (let left = 0; left < width; left += 4) {
      const block: number[] = []
      for (let y = top; y < Math.min(height, top + 4); y++) {
        for (let x = left; x < Math.min(width, left + 4); x++) block.push(4 * (y * width + x) + 3)
      }
      const palette = paletteFor(block.map((alpha) => data[alpha]))
      for (const alpha of block) data[alpha] = nearest(palette, data[alpha])
    }
  }
  return { width, height, data }
}
