/** An atlas with each frame's shadow painted under it. */
import { transferOf, WORKING_MAX } from '../render/texture.ts'
import { workingColor } from '../scene/color.ts'
import type { Image, Rect } from '../scene/image.ts'
import type { SpriteScene, Vec2 } from '../scene/sprite-scene.ts'
import { sigmaTexels } from './blur.ts'
import { boxOf, grown, moved, rectOf, snapped, union } from './box.ts'
import { alphaAt, blurredAlpha, GAUSSIAN_REACH } from './gaussian.ts'
import { inksOf } from './padding.ts'
import { copyPremultiplied, straightImage } from './premultiply.ts'
import { pageVector, reachOf } from './reach.ts'
import { sheetOf, spacingFor, type Sheet } from './sheet.ts'

export function bakedSheet(scene: SpriteScene): Sheet {
  const { atlas, view, shadow, scale } = scene
  const srgb = view.colorSpace === 'linear'
  const sigma = sigmaTexels(scene)
  const offset: Vec2 = [shadow.restOffsetPx[0] / scale, shadow.restOffsetPx[1] / scale]
  const reach = reachOf(scene, null)
  const key = JSON.stringify(['baked', offset, sigma, shadow.color, shadow.opacity])

  function extent(index: number): Rect {
    const frame = atlas.frames[index]
    const ink = inksOf(atlas)[index]
    if (!ink) return frame.rect
    const cast = moved(grown(ink, GAUSSIAN_REACH * sigma), pageVector(frame, offset))
    return rectOf(snapped(union(boxOf(frame.rect), cast), 1))
  }

  function paint(index: number, into: Image, shift: Vec2): void {
    const frame = atlas.frames[index]
    const source = straightImage(atlas.pages[frame.page])
    copyPremultiplied(source, frame.rect, into, shift, srgb)
    const field = blurredAlpha(source, frame.rect, sigma)
    const [offsetX, offsetY] = pageVector(frame, offset)
    const tint = workingColor(shadow.color, view.colorSpace).map((channel) => channel * WORKING_MAX)
    const { decode, encode } = transferOf(srgb)
    const { left, top, right, bottom } = boxOf(extent(index))
    const { data } = into
    for (let y = top; y < bottom; y++) {
      for (let x = left, at = ((y + shift[1]) * into.width + left + shift[0]) * 4; x < right; x++, at += 4) {
        const alpha = data[at + 3]
        if (alpha === 255) continue
        const shade = alphaAt(field, x + 0.5 - offsetX, y + 0.5 - offsetY) * shadow.opacity * (1 - alpha / 255)
        if (shade === 0) continue
        for (let k = 0; k < 3; k++) {
          data[at + k] = encode[Math.min(WORKING_MAX, Math.round(decode[data[at + k]] + tint[k] * shade))]
        }
        data[at + 3] = Math.round(alpha + shade * 255)
      }
    }
  }

  return sheetOf(scene, [key, reach], (frames) => ({
    kind: 'repacked',
    key,
    spacing: spacingFor(atlas, frames, reach),
    extent,
    paint,
  }))
}
