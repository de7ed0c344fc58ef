import { decodeTga } from '@lunapaint/tga-codec'
import { hasAlpha, type Image } from '../../../core/base/image.ts'

export async function decode(bytes: Buffer): Promise<Image> {
  // Some tools write 32 bits, declare no alpha and leave the fourth byte at zero: those images are opaque.
  const { image, details } = await decodeTga(bytes, { detectAmbiguousAlphaChannel: true })
  const isGrey = details.header.imageType % 8 === 3
  // The library takes the top bit of a 16-bit colour to mean transparent, but editors set it for opaque.
  if (details.header.bitDepth === 16 && !isGrey && hasAlpha(image)) {
    for (let i = 3; i < image.data.length; i += 4) image.data[i] ^= 255
  }
  return image
}
