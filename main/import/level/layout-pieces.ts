/** Cuts placed sprites into pieces that each lie within one image, and keeps those that a camera can see. */
import { mat2d, vec2 } from 'gl-matrix'
import { boxOf, moved, overlapOf, pointBox, rectOf, union, type Box } from '../../../core/base/box.ts'
import type { Rect, Size } from '../../../core/base/image.ts'
import type { Vec2 } from '../../../core/base/vectors.ts'
import { SCALES, type SpriteParams } from '../../../core/scenes/sprites/params.ts'
import type { PlacedSprite } from './placed-sprite.ts'

export type Pose = Pick<SpriteParams['layout'][string], 'position' | 'scale' | 'stretch' | 'rotation' | 'flip'>

export interface Piece {
  sprite: PlacedSprite
  /** On whole texels, within the image. */
  rect: Rect
  pose: Pose
  /** The bounds of the whole sprite in the layout. */
  bounds: Box
}

/** Past this, a GPU cannot tell one texel of a repeating image from the next. */
const MAX_TEXEL = 2 ** 31

/** Rounds off what matrices leave, so that sprites of one scale share their padding and their tiles still meet. */
function tidy(value: number): number {
  return Number(value.toPrecision(7)) + 0
}

function boundsOf({ left, top, right, bottom }: Box, transform: mat2d): Box {
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => vec2.transformMat2d([0, 0], [x, y], transform)))
  return (corners as Vec2[]).map(pointBox).reduce(union)
}

/** A skew, which a layout cannot hold, is dropped, and the area is kept. Undefined for a sprite too small to see. */
function shapeOf(transform: mat2d): Omit<Pose, 'position'> | undefined {
  const determinant = mat2d.determinant(transform)
  const width = Math.hypot(transform[0], transform[1])
  const height = Math.abs(determinant) / width
  const scale = Math.min(width, height, SCALES.max)
  if (!(scale >= SCALES.min)) return undefined
  const side = Math.sign(determinant)
  const degrees = (Math.atan2(side * transform[1], side * transform[0]) * 180) / Math.PI
  return {
    scale: tidy(scale),
    stretch: [tidy(width / scale), tidy(height / scale)],
    rotation: Number(degrees.toFixed(3)) + 0,
    flip: side < 0,
  }
}

/** The corner of each copy of a repeating image that a box touches. */
function* copiesIn({ left, top, right, bottom }: Box, { width, height }: Size): Generator<Vec2> {
  for (let y = Math.floor(top / height) * height; y < bottom; y += height) {
    for (let x = Math.floor(left / width) * width; x < right; x += width) yield [x, y]
  }
}

/** `seen` is in the layout's pixels. */
export function* piecesOf(sprite: PlacedSprite, size: Size, layoutFromWorld: mat2d, seen: Box): Generator<Piece> {
  const whole = { x: 0, y: 0, width: size.width, height: size.height }
  const region = typeof sprite.region === 'function' ? sprite.region(whole) : (sprite.region ?? whole)
  const layoutFromImage = mat2d.multiply([0, 0, 0, 0, 0, 0], layoutFromWorld, sprite.worldFromSprite)
  const origin = [region.x + sprite.pivot[0] * region.width, region.y + sprite.pivot[1] * region.height]
  mat2d.translate(layoutFromImage, layoutFromImage, [-origin[0], -origin[1]])
  const bounds = boundsOf(boxOf(region), layoutFromImage)
  const shape = overlapOf(bounds, seen) && shapeOf(layoutFromImage)
  if (!shape) return
  const imageFromLayout = mat2d.invert([0, 0, 0, 0, 0, 0], layoutFromImage)!
  const wanted = overlapOf(boxOf(region), boundsOf(seen, imageFromLayout))
  if (!wanted || !Object.values(wanted).every((edge) => Math.abs(edge) < MAX_TEXEL)) return
  const { left, top, right, bottom } = boxOf(region)
  const texels = { left: Math.round(left), top: Math.round(top), right: Math.round(right), bottom: Math.round(bottom) }
  for (const corner of sprite.repeats ? copiesIn(wanted, size) : [[0, 0]]) {
    const box = overlapOf(texels, moved(boxOf(whole), corner as Vec2))
    if (!box) continue
    const [x, y] = vec2.transformMat2d(
      [0, 0],
      [(box.left + box.right) / 2, (box.top + box.bottom) / 2],
      layoutFromImage,
    )
    const rect = rectOf(moved(box, [-corner[0], -corner[1]]))
    yield { sprite, rect, pose: { position: [tidy(x), tidy(y)], ...shape }, bounds }
  }
}
