/** Colour is multiplied by alpha before any filtering, or whatever lies under transparent texels shows as a fringe. */
import { copyRect, texelsOf, type Image, type Rect } from '../../../base/image.ts'
import type { Vec2 } from '../../../base/vectors.ts'
import { transferOf } from '../../../frame/texture.ts'
import type { AtlasPage } from '../../../scene/atlas.ts'

function straightened(value: number, alpha: number): number {
  return Math.min(255, Math.round((value * 255) / alpha))
}

/** Copies a rectangle of a page, with straight alpha. */
export function copyStraight(page: AtlasPage, rect: Rect, to: Image, shift: Vec2): void {
  copyRect(page.image, rect, to, shift)
  if (!page.premultiplied) return
  const { data } = to
  for (let y = rect.y + shift[1]; y < rect.y + shift[1] + rect.height; y++) {
    const first = 4 * (y * to.width + rect.x + shift[0])
    for (let at = first; at < first + 4 * rect.width; at += 4) {
      if (data[at + 3] > 0) for (let k = 0; k < 3; k++) data[at + k] = straightened(data[at + k], data[at + 3])
    }
  }
}

/** Copies a rectangle of a page onto blank texels. With `srgb`, the product is taken in linear light. */
export function copyPremultiplied(page: AtlasPage, rect: Rect, to: Image, [shiftX, shiftY]: Vec2, srgb: boolean): void {
  const { image: from, premultiplied } = page
  const { decode, encode } = transferOf(srgb)
  const [source, target] = [from.data, to.data]
  const [sourceTexels, targetTexels] = [texelsOf(from), texelsOf(to)]
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    let at = y * from.width + rect.x
    let into = (y + shiftY) * to.width + rect.x + shiftX
    for (const end = at + rect.width; at < end; at++, into++) {
      const texel = sourceTexels[at]
      const alpha = texel >>> 24
      if (alpha === 255) targetTexels[into] = texel
      else if (alpha > 0) {
        for (let k = 0; k < 3; k++) {
          const straight = premultiplied ? straightened(source[at * 4 + k], alpha) : source[at * 4 + k]
          target[into * 4 + k] = encode[Math.round((decode[straight] * alpha) / 255)]
        }
        target[into * 4 + 3] = alpha
      }
    }
  }
}
