/** The user's own screen: sprites placed one by one. */
import { pagePoint, type Atlas } from '../../scene/atlas.ts'
import { artVector, type Sprite, type SpriteScene } from '../../scene/sprite-scene.ts'
import { frameNamed } from './frames.ts'
import type { SpriteParams } from './params.ts'

/** A click passes through a texel whose alpha is below this. */
const MIN_PICKED_ALPHA = 16

/** From the lowest layer up, and within a layer in the table's order. */
export function layoutSprites(atlas: Atlas, { layout, screen }: SpriteParams): Sprite[] {
  return Object.entries(layout)
    .sort(([, a], [, b]) => a.layer - b.layer)
    .map(([id, { frame, position, scale, rotation, flip, casts }]) => ({
      id,
      frame: frame === null ? 0 : frameNamed(atlas, frame, `layout.${id}.frame`),
      centerPx: position ?? [screen[0] / 2, screen[1] / 2],
      scale,
      radians: ((rotation % 360) * Math.PI) / 180,
      flipped: flip,
      alpha: 1,
      casts,
    }))
}

/** The scale that most casters have; of equals, the largest, which needs the smallest shadow in texels. */
export function commonScale(sprites: Sprite[]): number {
  const casters = sprites.filter(({ casts }) => casts)
  const counts = new Map<number, number>()
  for (const { scale } of casters.length > 0 ? casters : sprites) counts.set(scale, (counts.get(scale) ?? 0) + 1)
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0][0]
}

/** The topmost sprite whose art, and not just its rectangle or shadow, lies under a point of the screen. */
export function pickSprite({ atlas, sprites }: SpriteScene, xPx: number, yPx: number): Sprite | null {
  const isUnder = (sprite: Sprite): boolean => {
    const frame = atlas.frames[sprite.frame]
    const { rect, sourceSize, trim } = frame
    const [u, v] = artVector(sprite, [xPx - sprite.centerPx[0], yPx - sprite.centerPx[1]])
    const [x, y] = pagePoint(frame, u + sourceSize.width / 2 - trim.x, v + sourceSize.height / 2 - trim.y).map(
      Math.floor,
    )
    if (x < rect.x || y < rect.y || x >= rect.x + rect.width || y >= rect.y + rect.height) return false
    const { data, width } = atlas.pages[frame.page].image
    return data[(y * width + x) * 4 + 3] >= MIN_PICKED_ALPHA
  }
  return [...sprites].reverse().find(isUnder) ?? null
}
