/** Looks at an atlas's real texels to tell whether it has the padding that a technique needs. */
import type { Atlas, Frame } from '../scene/atlas.ts'
import type { Image } from '../scene/image.ts'
import { boxOf, contains, grown, moved, snapped, type Box } from './box.ts'
import { pageVector, shadowBox, texelsRead, type Reach } from './reach.ts'

const inks = new WeakMap<Atlas, (Box | null)[]>()

function inkOf({ data, width }: Image, box: Box): Box | null {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0]
  for (let y = box.top; y < box.bottom; y++) {
    const alphaAt = y * width * 4 + 3
    let [first, last] = [box.left, box.right - 1]
    while (first <= last && data[alphaAt + first * 4] === 0) first++
    if (first > last) continue
    while (data[alphaAt + last * 4] === 0) last--
    ;[left, top, right, bottom] = [Math.min(left, first), Math.min(top, y), Math.max(right, last + 1), y + 1]
  }
  return bottom > 0 ? { left, top, right, bottom } : null
}

/** For each frame, the bounds on its page of the texels that are not wholly transparent; null if it has none. */
export function inksOf(atlas: Atlas): (Box | null)[] {
  if (!inks.has(atlas)) {
    inks.set(
      atlas,
      atlas.frames.map(({ page, rect }) => inkOf(atlas.pages[page].image, boxOf(rect))),
    )
  }
  return inks.get(atlas)!
}

function readsNeighbour(image: Image, own: Box, read: Box): boolean {
  const left = Math.max(read.left, 0)
  const top = Math.max(read.top, 0)
  const right = Math.min(read.right, image.width)
  const bottom = Math.min(read.bottom, image.height)
  return [
    { left, right, top, bottom: own.top },
    { left, right, top: own.bottom, bottom },
    { left, right: own.left, top: own.top, bottom: own.bottom },
    { left: own.right, right, top: own.top, bottom: own.bottom },
  ].some((strip) => inkOf(image, strip) !== null)
}

/** Past the page, a lookup repeats the edge texel, which draws a streak if that holds any of the frame. */
function smearsEdge({ width, height }: Image, ink: Box, read: Box, cell: number): boolean {
  const lastCell = (side: number): number => Math.floor((side - 1) / cell) * cell
  return (
    (read.left < 0 && ink.left < cell) ||
    (read.top < 0 && ink.top < cell) ||
    (read.right > width && ink.right > lastCell(width)) ||
    (read.bottom > height && ink.bottom > lastCell(height))
  )
}

/** The widest texel that any lookup touches. Frames that start on a multiple of it share no texel of any level used. */
export function cellOf({ spriteCell, shadow }: Reach): number {
  return Math.max(spriteCell, shadow?.cell ?? 1)
}

/** Whether drawing the frame in place would pick up anything that is not its own. */
export function lacksPadding(atlas: Atlas, index: number, reach: Reach): boolean {
  const frame = atlas.frames[index]
  const { image } = atlas.pages[frame.page]
  const ink = inksOf(atlas)[index]
  const read = texelsRead(frame, ink, reach)
  if (reach.shadow && ink && smearsEdge(image, ink, read, cellOf(reach))) return true
  return readsNeighbour(image, boxOf(frame.rect), read)
}

/** Whether the shadow passes the edge of a quad as large as the frame, by more than filtering takes the sprite itself. */
export function isClipped(frame: Frame, ink: Box | null, { spriteCell, shadow }: Reach): boolean {
  if (!shadow || !ink) return false
  const room = grown(snapped(boxOf(frame.rect), spriteCell), spriteCell / 2)
  return shadow.offsets.some((offset) => !contains(room, moved(shadowBox(ink, shadow), pageVector(frame, offset))))
}
