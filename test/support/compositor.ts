/**
 * The right picture, pixel by pixel in floating point: each sprite over its shadow over what is there. It knows nothing
 * of quads, padding or mip levels, so it holds for sprites drawn at their own size or larger.
 */
import { blankImage, type Image } from '../../core/base/image.ts'
import type { Frame } from '../../core/scene/atlas.ts'
import type { Sprite, SpriteScene } from '../../core/scene/sprite-scene.ts'

const toLinear = (v: number) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
const toStored = (v: number) => (v <= 0.0031308 ? v * 12.92 : 1.055 * v ** (1 / 2.4) - 0.055)

/** Premultiplied, of the upright and untrimmed sprite. */
function texel(page: Image, frame: Frame, x: number, y: number, decode: (v: number) => number) {
  const { rect, rotation, trim } = frame
  const [u, v] = [x - trim.x, y - trim.y]
  const [column, row] = {
    none: [u, v],
    clockwise: [rect.width - 1 - v, u],
    counterclockwise: [v, rect.height - 1 - u],
  }[rotation]
  if (column < 0 || row < 0 || column >= rect.width || row >= rect.height) return [0, 0, 0, 0]
  const at = ((rect.y + row) * page.width + rect.x + column) * 4
  const alpha = page.data[at + 3] / 255
  return [0, 1, 2].map((k) => decode(page.data[at + k] / 255) * alpha).concat(alpha)
}

function lookup(scene: SpriteScene, sprite: Sprite, x: number, y: number, decode: (v: number) => number) {
  const frame = scene.atlas.frames[sprite.frame]
  const [dx, dy] = [(x - sprite.centerPx[0]) / sprite.scale, (y - sprite.centerPx[1]) / sprite.scale]
  const [cos, sin] = [Math.cos(sprite.radians), Math.sin(sprite.radians)]
  const u = ((dx * cos + dy * sin) * (sprite.flipped ? -1 : 1)) / sprite.stretch[0] + frame.sourceSize.width / 2 - 0.5
  const v = (dy * cos - dx * sin) / sprite.stretch[1] + frame.sourceSize.height / 2 - 0.5
  const sum = [0, 0, 0, 0]
  if (u < -1 || v < -1 || u > frame.sourceSize.width || v > frame.sourceSize.height) return sum
  for (const column of [Math.floor(u), Math.floor(u) + 1]) {
    for (const row of [Math.floor(v), Math.floor(v) + 1]) {
      const weight = (1 - Math.abs(u - column)) * (1 - Math.abs(v - row)) * sprite.alpha
      texel(scene.atlas.pages[frame.page].image, frame, column, row, decode).forEach(
        (value, k) => (sum[k] += value * weight * (sprite.tint?.[k] ?? 1)),
      )
    }
  }
  return sum
}

export function composite(scene: SpriteScene, { shadows = true } = {}): Image {
  const { view, shadow } = scene
  const [width, height] = view.screen
  const [decode, encode] = view.colorSpace === 'linear' ? [toLinear, toStored] : [Number, Number]
  const colorOf = (hex: string) => [1, 3, 5].map((at) => decode(parseInt(hex.slice(at, at + 2), 16) / 255))
  const tint = colorOf(shadow.color)
  const pixels = Array.from({ length: width * height }, () => colorOf(view.background))
  const grid = (columns: number, rows: number, at: (x: number, y: number) => number) =>
    Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (__, x) => at(x, y)))

  for (const sprite of scene.sprites) {
    const growth = shadow.growsWithSprite ? sprite.scale / scene.scale : 1
    const sigma = (shadow.radiusPx * growth) / 2
    const reach = Math.ceil(4 * sigma)
    const bell = Array.from({ length: 2 * reach + 1 }, (_, i) =>
      reach ? Math.exp(-0.5 * ((i - reach) / sigma) ** 2) : 1,
    )
    const total = bell.reduce((sum, weight) => sum + weight)
    const blur = (at: (step: number) => number) => bell.reduce((sum, weight, i) => sum + weight * at(i), 0) / total
    const [left, top] = shadow.offsetPx.map((offset) => 0.5 - offset * growth - reach)
    const hard = grid(
      width + 2 * reach,
      height + 2 * reach,
      (x, y) => lookup(scene, sprite, x + left, y + top, Number)[3],
    )
    const across = grid(width, height + 2 * reach, (x, y) => blur((step) => hard[y][x + step]))
    pixels.forEach((pixel, i) => {
      const [x, y] = [i % width, Math.floor(i / width)]
      const shade = shadows && sprite.casts ? blur((step) => across[y + step][x]) * shadow.opacity : 0
      const front = lookup(scene, sprite, x + 0.5, y + 0.5, decode)
      for (let k = 0; k < 3; k++) pixel[k] = front[k] + (1 - front[3]) * (tint[k] * shade + (1 - shade) * pixel[k])
    })
  }
  const image = blankImage({ width, height })
  pixels.forEach((pixel, i) => image.data.set([...pixel.map((value) => Math.round(encode(value) * 255)), 255], i * 4))
  return image
}

/**
 * The largest and the mean difference of any colour channel, in levels of 255, and the share of pixels that differ by
 * more than `tolerance`.
 */
export function difference(a: Image, b: Image, tolerance = 0) {
  const pixels = a.width * a.height
  let [largest, sum, beyond] = [0, 0, 0]
  for (let at = 0; at < 4 * pixels; at += 4) {
    const [red, green, blue] = [0, 1, 2].map((k) => Math.abs(a.data[at + k] - b.data[at + k]))
    largest = Math.max(largest, red, green, blue)
    sum += red + green + blue
    if (Math.max(red, green, blue) > tolerance) beyond++
  }
  return { largest, mean: sum / (pixels * 3), share: beyond / pixels }
}
