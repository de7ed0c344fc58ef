/** The order in which Godot draws a canvas: by z index, and within one by the tree or by y. */
import { mat2d, type ReadonlyMat2d } from 'gl-matrix'
import type { Rect } from '../../../../../core/base/image.ts'
import type { Vec2 } from '../../../../../core/base/vectors.ts'
import type { PlacedSprite } from '../../placed-sprite.ts'
import { IDENTITY } from './space.ts'

export interface Sprite extends PlacedSprite {
  region: Rect
  tint: number[]
}

export interface CanvasItem {
  sprites: Sprite[]
  children: CanvasItem[]
  /** With those of its ancestors added. */
  z: number
  /** The point of the view by which it is sorted. */
  sortPoint: Vec2
  isBehindParent?: boolean
  /** Set if it sorts itself and its children by y, which is the y of its own space. */
  viewFromSorted?: ReadonlyMat2d
}

/** A child that sorts by y too has its own children sorted along with the rest. */
function sortedByY(root: CanvasItem, viewFromSorted: ReadonlyMat2d): CanvasItem[] {
  const [, alongX, , alongY] = mat2d.invert([], viewFromSorted) ?? IDENTITY
  const members: { item: CanvasItem; y: number }[] = []
  const gather = (item: CanvasItem): void => {
    // Rounding keeps items of one row in the tree's order.
    members.push({ item, y: Math.round(1000 * (alongX * item.sortPoint[0] + alongY * item.sortPoint[1])) })
    if (item.viewFromSorted) item.children.forEach(gather)
  }
  gather(root)
  return members.sort((a, b) => a.y - b.y).map(({ item }) => item)
}

export function inDrawOrder(roots: CanvasItem[]): Sprite[] {
  const drawn: CanvasItem[] = []
  const draw = (item: CanvasItem): void => {
    if (item.viewFromSorted) {
      for (const member of sortedByY(item, item.viewFromSorted)) {
        if (member.viewFromSorted) drawn.push(member)
        else draw(member)
      }
      return
    }
    for (const child of item.children) if (child.isBehindParent) draw(child)
    drawn.push(item)
    for (const child of item.children) if (!child.isBehindParent) draw(child)
  }
  roots.forEach(draw)
  return drawn.sort((a, b) => a.z - b.z).flatMap(({ sprites }) => sprites)
}
