import { decode as decodeTiff } from 'tiff'
import { InputError } from '../../../core/base/errors.ts'
import { blankImage, type Image } from '../../../core/base/image.ts'

const [GREY, RGB] = [[0, 1], 2]
const READ_COMPRESSIONS = [1, 5, 8, 32_946]
const INTERLEAVED = 1

/** Takes the first channel after the colours for alpha, since Photoshop leaves an alpha channel unlabelled. */
export function decode(bytes: Buffer): Image {
  const [header] = decodeTiff(bytes, { pages: [0], ignoreImageData: true })
  const { type, compression, bitsPerSample, planarConfiguration, samplesPerPixel: channels } = header
  const colors = type === RGB ? 3 : 1
  const isRead = (type === RGB || GREY.includes(type)) && [8, 16].includes(bitsPerSample)
  if (!isRead || !READ_COMPRESSIONS.includes(compression) || planarConfiguration !== INTERLEAVED) {
    throw new InputError('this kind of TIFF is not read; save it as 8-bit RGB with LZW or ZIP compression, or as a PNG')
  }
  const [{ width, height, data: samples }] = decodeTiff(bytes, { pages: [0] })
  const image = blankImage({ width, height })
  const shift = bitsPerSample - 8
  for (let from = 0, to = 0; to < image.data.length; from += channels, to += 4) {
    for (let k = 0; k < 3; k++) image.data[to + k] = samples[from + (k % colors)] >> shift
    image.data[to + 3] = channels > colors ? samples[from + colors] >> shift : 255
  }
  return image
}
