/** Lays one page's frames out again with room between them. */
import { InputError } from '../errors.ts'
import type { Rect, Size } from '../scene/image.ts'
import { packRects } from '../scene/pack.ts'
import type { Vec2 } from '../scene/sprite-scene.ts'

const USUAL_SIDE = 4096
const LARGEST_SIDE = 8192

export interface Spacing {
  /** Frames start on multiples of this. */
  cell: number
  /** The least room between frames, across and down. */
  gap: Vec2
}

export interface Layout {
  pages: Size[]
  /** For each rectangle given: its new page, and how far it moved. Equal rectangles stay shared. */
  places: { page: number; shift: Vec2 }[]
}

/** `source` is the page that they come from: its size is kept if they still fit. */
export function repack(rects: Rect[], source: Size, { cell, gap }: Spacing, keys: string[]): Layout {
  const slotOf = new Map<string, number>()
  const slots: Size[] = []
  // Packed in cells. Lookups clamp at a page's edge, so there one empty cell stands for any gap.
  const [gapX, gapY] = gap.map((texels) => Math.max(1, Math.ceil(texels / cell)))
  rects.forEach(({ width, height }, i) => {
    if (slotOf.has(keys[i])) return
    slotOf.set(keys[i], slots.length)
    slots.push({ width: Math.ceil(width / cell) + gapX, height: Math.ceil(height / cell) + gapY })
  })
  const room = (side: number, gapCells: number): number => Math.floor(side / cell) - 2 + gapCells
  const fitsIn = ({ width, height }: Size): boolean =>
    slots.every((slot) => slot.width <= room(width, gapX) && slot.height <= room(height, gapY))
  const packIn = ({ width, height }: Size): ReturnType<typeof packRects> =>
    packRects(slots, room(width, gapX), room(height, gapY))

  const slotArea = slots.reduce((sum, { width, height }) => sum + width * height, 0)
  const mayFit = (size: Size): boolean => fitsIn(size) && slotArea <= room(size.width, gapX) * room(size.height, gapY)
  const [usual, largest] = [USUAL_SIDE, LARGEST_SIDE].map((side) => ({ width: side, height: side }))
  if (!fitsIn(largest)) {
    throw new InputError(
      `with room for its shadow a frame is over ${LARGEST_SIDE} texels a side; ` +
        'use smaller art or a smaller shadow, draw it larger (scatter.size), or set atlas.asIs',
    )
  }
  const kept = mayFit(source) ? packIn(source) : null
  const keepsSize = kept?.pages.length === 1
  const roomy = fitsIn(usual) && Math.max(source.width, source.height) <= USUAL_SIDE / 2 ? usual : largest
  const { pages, places } = keepsSize ? kept : packIn(roomy)
  return {
    pages: keepsSize
      ? [{ width: source.width, height: source.height }]
      : pages.map(({ width, height }) => ({ width: (width - gapX + 2) * cell, height: (height - gapY + 2) * cell })),
    places: rects.map((rect, i) => {
      const { page, x, y } = places[slotOf.get(keys[i])!]
      return { page, shift: [(x + 1) * cell - rect.x, (y + 1) * cell - rect.y] }
    }),
  }
}
