/** Decodes the images that a model's materials use. A missing or unreadable one gives a warning and a plain colour. */
import type { GLTF } from '@gltf-transform/core'
import { InputError } from '../../../core/base/errors.ts'
import type { Image, Size } from '../../../core/base/image.ts'
import { LIMITS } from '../../../core/base/limits.ts'
import { sumOf } from '../../../core/base/lists.ts'
import { baseName } from '../../../core/base/names.ts'
import { halved, transferOf } from '../../../core/frame/texture.ts'
import { openImage, type OpenImage } from '../image.ts'
import { labelOf } from './check.ts'
import { checkCount } from './limits.ts'
import type { ModelFiles } from './model-files.ts'
import { isEmbedded, readUri, type Note } from './source.ts'

export interface ImageSource {
  json: GLTF.IGLTF
  buffers: Buffer[]
  resources: ModelFiles
}

async function open(index: number, { json, buffers, resources }: ImageSource): Promise<OpenImage<unknown>> {
  const { uri, bufferView, name: given, mimeType = '' } = json.images?.[index] ?? {}
  let bytes: Buffer
  if (bufferView !== undefined) {
    const { buffer, byteOffset = 0, byteLength } = json.bufferViews![bufferView]
    bytes = buffers[buffer].subarray(byteOffset, byteOffset + byteLength)
  } else if (uri !== undefined) bytes = await readUri(uri, resources)
  else throw new InputError('a texture has no image in a format that can be read')
  // A TGA without a footer is known only by its name.
  const embedded = labelOf('image', index, given) + (mimeType.endsWith('tga') ? '.tga' : '')
  return openImage({ name: uri === undefined || isEmbedded(uri) ? embedded : baseName(uri), bytes })
}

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

/** `wanted` maps indices into the file's images to whether they hold colour, and not normals. */
export async function readImages(
  wanted: Map<number, boolean>,
  source: ImageSource,
  notes: Note[],
  onProgress: (fraction: number) => void,
): Promise<Map<number, Image>> {
  const warn = (error: unknown): void => {
    if (!(error instanceof InputError)) throw error
    notes.push({
      code: 'texture-missing',
      severity: 'warning',
      message: `A texture is drawn as plain colour, so a cutout that uses it casts a solid shadow: ${error.message}.`,
      fix: { text: 'Open the model together with its images, or export it as a GLB with them embedded.' },
    })
  }
  const opened = new Map<number, OpenImage<unknown>>()
  for (const index of wanted.keys()) await open(index, source).then((image) => opened.set(index, image), warn)

  const sizes = [...opened.values()].map(({ size }) => size)
  checkCount(
    'texels',
    sumOf(sizes, ({ width, height }) => width * height),
  )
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
  const images = new Map<number, Image>()
  for (const [index, { size, decode }] of opened) {
    onProgress(images.size / opened.size)
    await decode().then((image) => {
      for (let i = halvingsFor(size, maxSide); i > 0; i--) image = halved(image, transferOf(wanted.get(index)!))
      images.set(index, image)
    }, warn)
  }
  return images
}
