import type { Rect } from './image.ts'
import type { Vec2 } from './vectors.ts'

/** A rectangle given by its edges, in texels of an atlas page. The edges may be fractional. */
export interface Box {
  left: number
  top: number
  right: number
  bottom: number
}

export const SIDES = ['left', 'top', 'right', 'bottom'] as const
export type Side = (typeof SIDES)[number]

export function boxOf({ x, y, width, height }: Rect): Box {
  return { left: x, top: y, right: x + width, bottom: y + height }
}

export function rectOf({ left, top, right, bottom }: Box): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top }
}

export function pointBox([x, y]: Vec2): Box {
  return { left: x, top: y, right: x, bottom: y }
}

export function areaOf({ left, top, right, bottom }: Box): number {
  return (right - left) * (bottom - top)
}

export function grown({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
}

export function moved({ left, top, right, bottom }: Box, by: Vec2): Box {
  return { left: left + by[0], top: top + by[1], right: right + by[0], bottom: bottom + by[1] }
}

export function union(a: Box, b: Box): Box {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }
}

/** Grown outward to multiples of `cell`. */
export function snapped({ left, top, right, bottom }: Box, cell: number): Box {
  return {
    left: Math.floor(left / cell) * cell,
    top: Math.floor(top / cell) * cell,
    right: Math.ceil(right / cell) * cell,
    bottom: Math.ceil(bottom / cell) * cell,
  }
}

export function overlapOf(a: Box, b: Box): Box | null {
  const left = Math.max(a.left, b.left)
  const top = Math.max(a.top, b.top)
  const right = Math.min(a.right, b.right)
  const bottom = Math.min(a.bottom, b.bottom)
  return left < right && top < bottom ? { left, top, right, bottom } : null
}
