import { MaxRectsPacker, Rectangle } from 'maxrects-packer/dist/maxrects-packer.mjs'
import type { Size } from './image.ts'

export interface Packing {
  pages: Size[]
  /** One for each size given, in the same order. */
  places: { page: number; x: number; y: number }[]
}

/** Packs rectangles, unrotated and touching, on as few pages as will hold them. Each must fit on a page. */
export function packRects(sizes: Size[], maxWidth: number, maxHeight = maxWidth): Packing {
  const packer = new MaxRectsPacker(maxWidth, maxHeight, 0, { smart: true, pot: false, square: false })
  const rects = sizes.map(({ width, height }) => new Rectangle(width, height))
  packer.addArray([...rects])
  const pageOf = new Map(packer.bins.flatMap((bin, page) => bin.rects.map((rect) => [rect, page] as const)))
  return {
    pages: packer.bins.map(({ width, height }) => ({ width, height })),
    places: rects.map((rect) => ({ page: pageOf.get(rect)!, x: rect.x, y: rect.y })),
  }
}
