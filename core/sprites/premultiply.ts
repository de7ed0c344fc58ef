/** Colour is multiplied by alpha before any filtering, or whatever lies under transparent texels shows as a fringe. */
import { transferOf } from '../render/texture.ts'
import type { AtlasPage } from '../scene/atlas.ts'
import { texelsOf, type Image, type Rect } from '../scene/image.ts'
import type { Vec2 } from '../scene/sprite-scene.ts'

const straightened = new WeakMap<AtlasPage, Image>()

export function straightImage(page: AtlasPage): Image {
  if (!page.premultiplied) return page.image
  if (!straightened.has(page)) {
    const data = page.image.data.map((value, i, all) => {
      const alpha = all[i | 3]
      return i % 4 === 3 || alpha === 0 ? value : Math.min(255, Math.round((value * 255) / alpha))
    })
    straightened.set(page, { ...page.image, data })
  }
  return straightened.get(page)!
}

/** Copies a rectangle of straight texels onto blank ones. With `srgb`, the product is taken in linear light. */
export function copyPremultiplied(from: Image, rect: Rect, to: Image, [shiftX, shiftY]: Vec2, srgb: boolean): void {
  const { decode, encode } = transferOf(srgb)
  const [source, target] = [from.data, to.data]
  const [sourceTexels, targetTexels] = [texelsOf(from), texelsOf(to)]
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    let at = y * from.width + rect.x
    let into = (y + shiftY) * to.width + rect.x + shiftX
    for (const end = at + rect.width; at < end; at++, into++) {
      const alpha = source[at * 4 + 3]
      if (alpha === 255) targetTexels[into] = sourceTexels[at]
      else if (alpha > 0) {
        for (let k = 0; k < 3; k++)
          target[into * 4 + k] = encode[Math.round((decode[source[at * 4 + k]] * alpha) / 255)]
        target[into * 4 + 3] = alpha
      }
    }
  }
}
