import { blankImage, paste } from '../../core/base/image.ts'
import { packRects } from '../../core/base/pack.ts'
import { plainFrame } from '../../core/formats/atlas/descriptor.ts'
import type { AtlasPage, Frame } from '../../core/scene/atlas.ts'
import type { OpenImage } from './image.ts'

/** The default of TexturePacker and of libGDX's packer, so that the atlas is like one the user would make. */
const GAP_TEXELS = 2
const PAGE_SIDE_TEXELS = 4096

/** Packs images, untrimmed and unrotated, on new pages that are numbered from `firstPage`. */
export async function packLoose(
  images: Map<OpenImage, string>,
  atlasName: string,
  firstPage: number,
): Promise<{ pages: AtlasPage[]; frames: Frame[] }> {
  if (images.size === 0) return { pages: [], frames: [] }
  const sizes = [...images.keys()].map(({ size }) => size)
  const side = Math.max(PAGE_SIDE_TEXELS, ...sizes.flatMap(({ width, height }) => [width, height]))
  // Each image brings its gap on the right and below, and the page's own edge needs none.
  const spaced = sizes.map(({ width, height }) => ({ width: width + GAP_TEXELS, height: height + GAP_TEXELS }))
  const packing = packRects(spaced, side + GAP_TEXELS)
  const pages = packing.pages.map(({ width, height }, index) => ({
    name: `${atlasName}-${firstPage + index}.png`,
    image: blankImage({ width: width - GAP_TEXELS, height: height - GAP_TEXELS }),
    premultiplied: false,
  }))
  const frames: Frame[] = []
  for (const [image, name] of images) {
    const { page, x, y } = packing.places[frames.length]
    paste(pages[page].image, await image.decode(), x, y)
    frames.push(plainFrame(name, firstPage + page, image.size, x, y))
  }
  return { pages, frames }
}
