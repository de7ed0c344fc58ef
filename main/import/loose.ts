import { blankImage, copyRect, powerOfTwoAbove, type Image } from '../../core/base/image.ts'
import { packRects } from '../../core/base/pack.ts'
import type { AtlasPage, Frame, TextureImport } from '../../core/scene/atlas.ts'
import type { OpenImage } from './image.ts'

/** A whole image, or one sprite of a sheet. */
export interface LooseFrame {
  image: OpenImage
  frame: Frame
}

export interface PackOptions {
  /** Pages are named after it. */
  name: string
  /** Texels between frames. */
  gap: number
  /** A page passes this only for a frame that does. */
  side: number
  powersOfTwo?: boolean
  imported?: TextureImport
}

/** The gap is the default of TexturePacker and of libGDX's packer, so that the atlas is like one the user would make. */
export const USUAL_PACKING = { gap: 2, side: 4096 }

/** Packs frames, untrimmed and unrotated, on new pages that are numbered from `firstPage`. */
export async function packLoose(
  loose: LooseFrame[],
  { name, gap, side, powersOfTwo, imported }: PackOptions,
  firstPage: number,
): Promise<{ pages: AtlasPage[]; frames: Frame[] }> {
  if (loose.length === 0) return { pages: [], frames: [] }
  // Each frame brings its gap on the right and below, and the page's own edge needs none.
  const spaced = loose.map(({ frame: { rect } }) => ({ width: rect.width + gap, height: rect.height + gap }))
  const packing = packRects(
    spaced,
    spaced.reduce((most, { width, height }) => Math.max(most, width, height), side + gap),
  )
  const pageSide = (filled: number): number => (powersOfTwo ? powerOfTwoAbove(filled - gap) : filled - gap)
  const pages = packing.pages.map(({ width, height }, index) => ({
    name: `${name}-${firstPage + index}.png`,
    image: blankImage({ width: pageSide(width), height: pageSide(height) }),
    premultiplied: false,
    ...(imported && { imported }),
  }))
  const frames: Frame[] = []
  let decoded: Image | undefined
  for (const [index, { image, frame }] of loose.entries()) {
    const { page, x, y } = packing.places[index]
    if (image !== loose[index - 1]?.image) decoded = await image.decode()
    copyRect(decoded!, frame.rect, pages[page].image, [x - frame.rect.x, y - frame.rect.y])
    frames.push({ ...frame, page: firstPage + page, rect: { ...frame.rect, x, y } })
  }
  return { pages, frames }
}
