/** The kernels of percentage-closer filtering (PCF; Reeves, Salesin and Cook, 1987), and how far each reaches. */
import { GOLDEN_ANGLE, type Vec2 } from '../base/vectors.ts'
import type { Quality } from '../params/quality.ts'

type Taps = Quality['taps']

function square(side: number): Vec2[] {
  const middle = (side - 1) / 2
  return Array.from({ length: side * side }, (_, tap) => [(tap % side) - middle, Math.floor(tap / side) - middle])
}

function diamond(radius: number): Vec2[] {
  return square(2 * radius + 1).filter(([x, y]) => Math.abs(x) + Math.abs(y) <= radius)
}

/** Vogel's spiral at a density of one tap per texel. Taps come in opposite pairs, so the shadow is not shifted. */
function disc(taps: number): Vec2[] {
  return Array.from({ length: taps / 2 }).flatMap((_, pair): Vec2[] => {
    const [radius, angle] = [Math.sqrt((2 * pair + 1) / Math.PI), (pair * GOLDEN_ANGLE) / 2]
    const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)]
    return [
      [x, y],
      [-x, -y],
    ]
  })
}

/** In texels: squares for Unity's counts, diamonds for Godot 3's and discs for Godot 4's. */
export const TAP_OFFSETS: Record<Taps, Vec2[]> = {
  1: square(1),
  4: square(2),
  5: diamond(1),
  8: disc(8),
  9: square(3),
  13: diamond(2),
  16: square(4),
  32: disc(32),
}

/** The distance from the kernel's centre to the farthest texel centre that it may read. Each bilinear tap reads 2×2. */
export function reachTexels(taps: Taps): number {
  return Math.max(...TAP_OFFSETS[taps].map(([x, y]) => Math.hypot(Math.abs(x) + 1, Math.abs(y) + 1)))
}

/** The farthest that a tap lies along either axis. */
export function spreadTexels(taps: Taps): number {
  return Math.max(...TAP_OFFSETS[taps].flat())
}

/**
 * The guard band along the edges of an atlas tile. It keeps the filter from reading a neighbouring tile, or the edge
 * where a caster was clipped.
 */
export function borderTexels(taps: Taps, tile: number): number {
  return Math.min(Math.ceil(3 * spreadTexels(taps) + 3), tile / 4)
}
