/** Eight-sided bounds of a frame's visible texels, and a rectangle within its opaque ones. */
import type { Box } from '../../base/box.ts'
import { perObject } from '../../base/cache.ts'
import type { Image, Rect } from '../../base/image.ts'
import { mapInSteps, resumable } from '../../base/steps.ts'
import type { Vec2 } from '../../base/vectors.ts'
import type { Atlas } from '../../scene/atlas.ts'

/** The outward directions of the octagon's sides, clockwise from the right. */
const FACING: Vec2[] = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
]

/** At most this many rows are tried as a core's top edge, which bounds the search on tall art. */
const CORE_STARTS = 64

/** For each of `FACING`, the largest dot product with any point inside. */
export type Octagon = number[]

/** In texels from the top left of the frame's rectangle, as it lies on its page. */
export interface Silhouette {
  /** For each row, where its visible texels start and end. Equal where it has none. */
  spans: Int32Array
  /** A large rectangle in which every texel is opaque. */
  solid: Box | null
}

/** The largest rectangle that lies within one run in each of its rows. */
function largestWithin(runs: Int32Array): Box | null {
  const rows = runs.length / 2
  let best: Box | null = null
  let maxArea = 0
  for (let top = 0; top < rows; top += Math.ceil(rows / CORE_STARTS)) {
    let left = 0
    let right = Infinity
    for (let y = top; y < rows; y++) {
      left = Math.max(left, runs[2 * y])
      right = Math.min(right, runs[2 * y + 1])
      if ((right - left) * (rows - top) <= maxArea) break
      if ((right - left) * (y + 1 - top) <= maxArea) continue
      best = { left, top, right, bottom: y + 1 }
      maxArea = (right - left) * (y + 1 - top)
    }
  }
  return best
}

function silhouetteIn({ data, width }: Image, rect: Rect): Silhouette {
  const spans = new Int32Array(2 * rect.height)
  const longestOpaque = new Int32Array(2 * rect.height)
  for (let y = 0; y < rect.height; y++) {
    const alphaAt = ((rect.y + y) * width + rect.x) * 4 + 3
    let first = 0
    let end = rect.width
    while (first < end && data[alphaAt + first * 4] === 0) first++
    while (first < end && data[alphaAt + end * 4 - 4] === 0) end--
    spans[2 * y] = first
    spans[2 * y + 1] = end
    for (let x = first; x < end; x++) {
      const start = x
      while (x < end && data[alphaAt + x * 4] === 255) x++
      if (x - start <= longestOpaque[2 * y + 1] - longestOpaque[2 * y]) continue
      longestOpaque[2 * y] = start
      longestOpaque[2 * y + 1] = x
    }
  }
  return { spans, solid: largestWithin(longestOpaque) }
}

export const findingSilhouettes = perObject(({ frames, pages }: Atlas) =>
  resumable(() => mapInSteps(frames, ({ page, rect }) => silhouetteIn(pages[page].image, rect))),
)

export function silhouetteOf(atlas: Atlas, index: number): Silhouette {
  return findingSilhouettes(atlas).finish()[index]
}

function octagonOf({ left, top, right, bottom }: Box): Octagon {
  return [right, right + bottom, bottom, bottom - left, 0 - left, 0 - left - top, 0 - top, right - top]
}

/**
 * The bounding octagon of every mip cell that holds a visible texel, with the frame placed at `rect`. Null if none
 * does.
 */
export function alphaOctagon({ spans }: Silhouette, rect: Rect, cell: number): Octagon | null {
  let sides: Octagon | null = null
  // Each row of cells is one box.
  for (let top = Math.floor(rect.y / cell) * cell; top < rect.y + rect.height; top += cell) {
    let first = rect.width
    let end = 0
    for (let row = Math.max(0, top - rect.y); row < Math.min(rect.height, top + cell - rect.y); row++) {
      if (spans[2 * row] === spans[2 * row + 1]) continue
      first = Math.min(first, spans[2 * row])
      end = Math.max(end, spans[2 * row + 1])
    }
    if (end === 0) continue
    const left = Math.floor((rect.x + first) / cell) * cell
    const row = octagonOf({ left, top, right: Math.ceil((rect.x + end) / cell) * cell, bottom: top + cell })
    sides ??= row
    for (let i = 0; i < row.length; i++) if (row[i] > sides[i]) sides[i] = row[i]
  }
  return sides
}

/** The Minkowski sum of an octagon and a box. */
export function swept(octagon: Octagon, over: Box): Octagon {
  return octagonOf(over).map((side, i) => side + octagon[i])
}

export function octagonUnion(a: Octagon, b: Octagon): Octagon {
  return a.map((side, i) => Math.max(side, b[i]))
}

/**
 * The corners, clockwise, of the octagon clipped to a box. A corner of the box is cut only where that removes more than
 * `minCut` texels², since each cut adds a vertex and a triangle.
 */
export function clippedCorners(octagon: Octagon, within: Box, minCut: number): Vec2[] {
  const sides = octagonOf(within).map((side, i) => Math.min(side, octagon[i]))
  const width = sides[0] + sides[4]
  const height = sides[2] + sides[6]
  const corners: Vec2[] = []
  const cuts = [0, 0, 0, 0]
  for (let corner = 0; corner < 4; corner++) {
    const { 0: x, 1: y } = FACING[2 * corner + 1]
    const across = sides[x > 0 ? 0 : 4]
    const down = sides[y > 0 ? 2 : 6]
    // Where clipping has removed a side, two cuts could cross.
    const room = corner % 2 === 0 ? [height, width] : [width, height]
    const cut = Math.min(
      across + down - sides[2 * corner + 1],
      room[0] - cuts[(corner + 3) % 4],
      room[1] - cuts[(corner + 1) % 4],
    )
    if (cut <= 0 || cut ** 2 / 2 <= minCut) {
      corners.push([x * across, y * down])
      continue
    }
    cuts[corner] = cut
    const onSide: Vec2 = [x * across, y * (down - cut)]
    const onEnd: Vec2 = [x * (across - cut), y * down]
    corners.push(...(corner % 2 === 0 ? [onSide, onEnd] : [onEnd, onSide]))
  }
  return corners
}

export function polygonArea(corners: Vec2[]): number {
  let twice = 0
  for (let i = 0, j = corners.length - 1; i < corners.length; j = i++) {
    twice += corners[j][0] * corners[i][1] - corners[i][0] * corners[j][1]
  }
  return Math.abs(twice) / 2
}
