/** Writes the texels of a baked page in the source's own alpha mode: straight, or premultiplied as Spine's can be. */
import { rectOf, type Box } from '../../base/box.ts'
import { blankImage, texelsOf, type Image, type Rect } from '../../base/image.ts'
import type { Vec2 } from '../../base/vectors.ts'
import type { Texture } from '../../frame/pass.ts'
import { transferOf, WORKING_MAX } from '../../frame/texture.ts'
import type { AtlasPage } from '../../scene/atlas.ts'
import { copyPremultiplied } from '../../techniques/shared/sprite/premultiply.ts'

/** A frame on a page of the preview's GPU atlas, whose texels are premultiplied. */
export interface PaintedFrame {
  page: Texture
  /** `rect` is the frame itself, and `art` the frame with its shadow. */
  rect: Rect
  art: Box
}

/** Writes only the texels that the shadow changed, since premultiplying has lost the exact colours of the rest. */
export function copyShadow(
  source: AtlasPage,
  rect: Rect,
  painted: PaintedFrame,
  to: Image,
  shift: Vec2,
  srgb: boolean,
): void {
  const { left, top, right, bottom } = painted.art
  const bare = blankImage({ width: right - left, height: bottom - top })
  const onBare: Vec2 = [painted.rect.x - left - rect.x, painted.rect.y - top - rect.y]
  copyPremultiplied(source, rect, bare, onBare, srgb)
  const shadowed = painted.page.generateRect!(rectOf(painted.art))
  const [before, after] = [texelsOf(bare), texelsOf(shadowed)]
  const { decode, encode } = transferOf(srgb)
  const { data } = shadowed
  for (let y = top, at = 0; y < bottom; y++) {
    for (let x = left; x < right; x++, at++) {
      const alpha = data[4 * at + 3]
      if (after[at] === before[at] || alpha === 0) continue
      const into = 4 * ((y + shift[1]) * to.width + x + shift[0])
      for (let k = 0; k < 3; k++) {
        const straight = encode[Math.min(WORKING_MAX, Math.round((decode[data[4 * at + k]] * 255) / alpha))]
        to.data[into + k] = source.premultiplied ? Math.round((straight * alpha) / 255) : straight
      }
      to.data[into + 3] = alpha
    }
  }
}

/**
 * Alpha bleeding: copies a rectangle's edge colours one texel outward, or filtering with straight alpha would darken
 * its edge.
 */
export function bleedOutward({ data, width }: Image, { left, top, right, bottom }: Box, room: Box): void {
  for (let y = Math.max(room.top, top - 1); y < Math.min(room.bottom, bottom + 1); y++) {
    const row = Math.min(bottom - 1, Math.max(top, y))
    for (let x = Math.max(room.left, left - 1); x < Math.min(room.right, right + 1); x++) {
      const from = 4 * (row * width + Math.min(right - 1, Math.max(left, x)))
      if (row !== y || x < left || x >= right) data.copyWithin(4 * (y * width + x), from, from + 3)
    }
  }
}
