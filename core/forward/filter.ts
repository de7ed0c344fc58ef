/** Percentage-closer filters (Reeves, Salesin and Cook, 1987): where the taps lie, and what that asks of a map. */
import { GOLDEN_ANGLE } from '../base/vectors.ts'
import type { Quality } from '../params/quality.ts'

type Taps = Quality['taps']
type Offset = [number, number]

function square(side: number): Offset[] {
  const middle = (side - 1) / 2
  return Array.from({ length: side * side }, (_, tap) => [(tap % side) - middle, Math.floor(tap / side) - middle])
}

function diamond(radius: number): Offset[] {
  return square(2 * radius + 1).filter(([x, y]) => Math.abs(x) + Math.abs(y) <= radius)
}

/** Vogel's spiral, one tap to a texel, in opposite pairs so that it does not shift the shadow. */
function disc(taps: number): Offset[] {
  return Array.from({ length: taps / 2 }).flatMap((_, pair): Offset[] => {
    const [radius, angle] = [Math.sqrt((2 * pair + 1) / Math.PI), (pair * GOLDEN_ANGLE) / 2]
    const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)]
    return [
      [x, y],
      [-x, -y],
    ]
  })
}

/** In texels: squares for Unity's counts, diamonds for Godot 3's and discs for Godot 4's. */
export const TAP_OFFSETS: Record<Taps, Offset[]> = {
  1: square(1),
  4: square(2),
  5: diamond(1),
  8: disc(8),
  9: square(3),
  13: diamond(2),
  16: square(4),
  32: disc(32),
}

/** How far from a point lies the farthest texel centre that its filter reads. Each tap reads four. */
export function reachTexels(taps: Taps): number {
  return Math.max(...TAP_OFFSETS[taps].map(([x, y]) => Math.hypot(Math.abs(x) + 1, Math.abs(y) + 1)))
}

/** The farthest that a tap lies along either axis. */
export function spreadTexels(taps: Taps): number {
  return Math.max(...TAP_OFFSETS[taps].flat())
}

/** What a view keeps spare along the edges of its tile, so that no filter reads a neighbour or a caster's cut edge. */
export function borderTexels(taps: Taps, tile: number): number {
  return Math.min(Math.ceil(3 * spreadTexels(taps) + 3), tile / 4)
}
