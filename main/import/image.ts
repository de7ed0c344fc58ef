/** Tells image formats apart, reads their sizes without decoding, and loads a codec only when it is needed. */
import { JPG } from 'image-size/types/jpg'
import { KTX } from 'image-size/types/ktx'
import { PNG } from 'image-size/types/png'
import { PSD } from 'image-size/types/psd'
import { TGA } from 'image-size/types/tga'
import { TIFF } from 'image-size/types/tiff'
import { WEBP } from 'image-size/types/webp'
import { InputError } from '../../core/base/errors.ts'
import type { Image, Size } from '../../core/base/image.ts'
import { LIMITS } from '../../core/base/limits.ts'
import { extensionOf, sizeText } from '../../core/base/names.ts'
import { IMAGE_KINDS } from '../../core/formats/extensions.ts'
import { withErrorContext, type InputFile } from './files.ts'

export interface Pixels extends Size {
  data: Uint8Array | Uint8ClampedArray
}

/** An image embedded in a model has a name and bytes, but no path. */
type NamedBytes = Pick<InputFile, 'name' | 'bytes'>

interface Codec {
  format: string
  label: string
  matches: (start: string, file: NamedBytes) => boolean
  header: { calculate: (bytes: Uint8Array) => Size }
  load: () => Promise<{ decode: (bytes: Buffer, size: Size) => Pixels | Promise<Pixels> }>
}

/** An image whose size is known and within the limit, but whose pixels have taken no memory yet. */
export interface OpenImage<File = InputFile> {
  file: File
  format: string
  size: Size
  decode: () => Promise<Image>
}

const CODECS: Codec[] = [
  {
    format: 'png',
    label: 'PNG',
    matches: (start) => start.startsWith('\x89PNG'),
    header: PNG,
    load: () => import('./codecs/png.ts'),
  },
  {
    format: 'webp',
    label: 'WebP',
    matches: (start) => /^RIFF.{4}WEBP/s.test(start),
    header: WEBP,
    load: () => import('./codecs/webp.ts'),
  },
  {
    format: 'jpeg',
    label: 'JPEG',
    matches: (start) => start.startsWith('\xff\xd8\xff'),
    header: JPG,
    load: () => import('./codecs/jpeg.ts'),
  },
  {
    format: 'psd',
    label: 'PSD',
    matches: (start) => start.startsWith('8BPS'),
    header: PSD,
    load: () => import('./codecs/psd.ts'),
  },
  {
    format: 'ktx2',
    label: 'KTX2',
    matches: (start) => start.startsWith('\xabKTX 20'),
    header: KTX,
    load: () => import('./codecs/ktx2.ts'),
  },
  {
    format: 'tiff',
    label: 'TIFF',
    matches: (start) => start.startsWith('II*\0') || start.startsWith('MM\0*'),
    header: TIFF,
    load: () => import('./codecs/tiff.ts'),
  },
  {
    format: 'tga',
    label: 'TGA',
    // Only version 2 has a signature, at its end. Older files need their extension and a header that makes sense.
    matches: (_, { name, bytes }) =>
      bytes.subarray(-18).includes('TRUEVISION-XFILE') ||
      (extensionOf(name) === 'tga' && bytes[1] <= 1 && [1, 2, 3, 9, 10, 11].includes(bytes[2])),
    header: TGA,
    load: () => import('./codecs/tga.ts'),
  },
]

function codecOf(file: NamedBytes): Codec | undefined {
  const start = file.bytes.toString('latin1', 0, 12)
  return CODECS.find((codec) => codec.matches(start, file))
}

export function isImage(file: InputFile): boolean {
  return codecOf(file) !== undefined
}

export async function openImage<File extends NamedBytes>(file: File): Promise<OpenImage<File>> {
  const codec = codecOf(file)
  if (!codec) {
    const cause = file.bytes.length === 0 ? 'the file is empty' : `the content is not ${IMAGE_KINDS}`
    throw new InputError(`${file.name}: ${cause}`)
  }
  const damaged = `the ${codec.label} data is cut off or damaged`
  // The libraries read on past the end of a view, into whatever shares its buffer.
  const isView = file.bytes.length < file.bytes.buffer.byteLength
  const bytes = isView ? Buffer.from(new Uint8Array(file.bytes).buffer) : file.bytes
  const { width, height } = await withErrorContext(file.name, damaged, () => codec.header.calculate(bytes))
  const size = { width, height }
  if (!(width > 0 && height > 0)) throw new InputError(`${file.name}: ${damaged}`)
  if (Math.max(width, height) > LIMITS.sideTexels) {
    throw new InputError(`${file.name}: the image is ${sizeText(size)}; the limit is ${LIMITS.sideTexels} a side`)
  }
  const decode = async (): Promise<Image> => {
    const decoder = await codec.load()
    return withErrorContext(file.name, damaged, async () => {
      const { data, width: decodedWidth } = await decoder.decode(bytes, size)
      if (decodedWidth !== width || data.length !== width * height * 4) throw new InputError(damaged)
      return { width, height, data: new Uint8Array(data.buffer, data.byteOffset, data.length) }
    })
  }
  return { file, format: codec.format, size, decode }
}
