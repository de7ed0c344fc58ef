/** The user's own screen: sprites placed one by one. */
import { workingColor } from '../../base/color.ts'
import type { Vec2 } from '../../base/vectors.ts'
import { pagePoint, type Atlas } from '../../scene/atlas.ts'
import { artVector, type Sprite, type SpriteScene } from '../../scene/sprite-scene.ts'
import { frameNamed } from './frames.ts'
import type { SpriteParams } from './params.ts'

/** A click passes through a texel whose alpha is below this. */
const MIN_PICKED_ALPHA = 16

/** Where a layout's own pixels lie on the screen: they are multiplied by `zoom`, and then moved by `shiftPx`. */
export function layoutFit({ layoutView, screen }: Pick<SpriteParams, 'layoutView' | 'screen'>): {
  zoom: number
  shiftPx: Vec2
} {
  const size = layoutView.size ?? screen
  const [width, height] = [screen[0] / size[0], screen[1] / size[1]]
  const zoom = { width, height, both: Math.min(width, height) }[layoutView.keep]
  return { zoom, shiftPx: [(screen[0] - zoom * size[0]) / 2, (screen[1] - zoom * size[1]) / 2] }
}

function isOnScreen({ centerPx, scale, stretch, radians, frame }: Sprite, atlas: Atlas, screen: Vec2): boolean {
  const { width, height } = atlas.frames[frame].sourceSize
  const [across, down] = [scale * stretch[0] * width, scale * stretch[1] * height]
  const [cos, sin] = [Math.abs(Math.cos(radians)), Math.abs(Math.sin(radians))]
  const spans = [across * cos + down * sin, across * sin + down * cos]
  return screen.every((side, axis) => Math.abs(2 * centerPx[axis] - side) < side + spans[axis])
}

/** From the lowest layer up, and within a layer in the table's order. A camera's view culls, as an engine does. */
export function layoutSprites(atlas: Atlas, params: SpriteParams): Sprite[] {
  const { layout, layoutView, screen, colorSpace } = params
  const { zoom, shiftPx } = layoutFit(params)
  const sprites = Object.entries(layout)
    .sort(([, a], [, b]) => a.layer - b.layer)
    .map(([id, { frame, position, scale, stretch, rotation, flip, tint, opacity, casts }]): Sprite => ({
      id,
      frame: frame === null ? 0 : frameNamed(atlas, frame, `layout.${id}.frame`),
      centerPx: position
        ? [position[0] * zoom + shiftPx[0], position[1] * zoom + shiftPx[1]]
        : [screen[0] / 2, screen[1] / 2],
      scale: scale * zoom,
      stretch,
      radians: ((rotation % 360) * Math.PI) / 180,
      flipped: flip,
      ...(tint.toLowerCase() !== '#ffffff' && { tint: workingColor(tint, colorSpace) }),
      alpha: opacity,
      casts,
    }))
  const seen = layoutView.size ? sprites.filter((sprite) => isOnScreen(sprite, atlas, screen)) : sprites
  // A scene needs a sprite, and one that is off the screen draws nothing.
  return seen.length > 0 ? seen : sprites.slice(0, 1)
}

export function pagesWithoutCasters({ pages, frames }: Atlas, sprites: Sprite[]): number[] {
  const casting = new Set(sprites.filter(({ casts }) => casts).map(({ frame }) => frames[frame].page))
  return [...pages.keys()].filter((page) => !casting.has(page))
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
