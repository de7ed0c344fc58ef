/** Decodes the images that a model's materials use, each within its own limit and all within one. */
import { InputError } from '../../../core/base/errors.ts'
import type { Image, Size } from '../../../core/base/image.ts'
import { LIMITS } from '../../../core/base/limits.ts'
import { sumOf } from '../../../core/base/lists.ts'
import { halved, transferOf } from '../../../core/frame/texture.ts'
import type { OpenImage } from '../image.ts'
import type { ImageSource } from './asset.ts'
import { checkCount } from './limits.ts'
import type { Note } from './notes.ts'

function halvingsFor({ width, height }: Size, maxSide: number): number {
  return Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / maxSide)))
}

/** The largest power-of-two side to which images can be held so that all of them fit in `texels`. */
export function sideThatFits(sizes: Size[], texels: number): number {
  const texelsAt = (side: number): number =>
    sumOf(sizes, (size) => (size.width * size.height) / 4 ** halvingsFor(size, side))
  let side = LIMITS.sideTexels
  while (texelsAt(side) > texels) side /= 2
  return side
}

/** `wanted` says of each image whether it holds colour. The result lacks those that were passed to `onUnread`. */
export async function readImages(
  wanted: Map<ImageSource, boolean>,
  notes: Note[],
  onUnread: (source: ImageSource, cause: string) => void,
  onProgress: (fraction: number) => void,
): Promise<Map<ImageSource, Image>> {
  const passOver = (source: ImageSource) => (error: unknown) => {
    if (!(error instanceof InputError)) throw error
    onUnread(source, error.message)
  }
  const opened = new Map<ImageSource, OpenImage<unknown>>()
  for (const source of wanted.keys()) await source.open().then((image) => opened.set(source, image), passOver(source))

  checkCount(
    'texels',
    sumOf(opened.values(), ({ size }) => size.width * size.height),
  )
  const sizes = [...opened].map(([{ maxSide = Infinity }, { size }]) => {
    const shrink = 2 ** halvingsFor(size, maxSide)
    return { width: size.width / shrink, height: size.height / shrink }
  })
  const maxSide = sideThatFits(sizes, LIMITS.totalTexels)
  if (maxSide < LIMITS.sideTexels) {
    notes.push({
      code: 'textures-reduced',
      severity: 'warning',
      message:
        `The textures come to more than ${LIMITS.totalTexels.toLocaleString('en')} texels, so they were halved to ` +
        `at most ${maxSide} a side. Texture memory and bandwidth are those of the smaller ones.`,
    })
  }
  const images = new Map<ImageSource, Image>()
  for (const [source, { size, decode }] of opened) {
    onProgress(images.size / opened.size)
    const halvings = halvingsFor(size, Math.min(maxSide, source.maxSide ?? Infinity))
    await decode().then((image) => {
      for (let i = 0; i < halvings; i++) image = halved(image, transferOf(wanted.get(source)!))
      images.set(source, image)
    }, passOver(source))
  }
  return images
}
