import { initializeCanvas, readPsd } from 'ag-psd'
import { InputError } from '../../../core/base/errors.ts'
import type { Pixels } from '../image.ts'

const UNREAD_MODES: Record<number, string> = { 7: 'Multichannel', 8: 'Duotone', 9: 'Lab' }

// No canvas is needed. The array must clamp, because taking off the white matte can overshoot.
initializeCanvas(
  () => {
    throw new Error('There is no canvas here')
  },
  (width, height) => ({ width, height, data: new Uint8ClampedArray(width * height * 4), colorSpace: 'srgb' }),
)

/** The composite that Photoshop stores beside the layers. The library takes its white matte off. */
export function decode(bytes: Buffer): Pixels {
  const mode = bytes.readUInt16BE(22) === 32 ? '32-bit' : UNREAD_MODES[bytes.readUInt16BE(24)]
  if (mode) throw new InputError(`this PSD is in ${mode} mode; save it as RGB with 8 or 16 bits a channel`)
  const { width, height, imageData, imageResources, children } = readPsd(bytes, {
    useImageData: true,
    skipLayerImageData: true,
    skipLinkedFilesData: true,
    skipThumbnail: true,
    // The library fills in for missing data, and its strict mode refuses sound files too. Its log tells them apart.
    debug: true,
    log: (message: string) => {
      if (/exceed\w* buffer length/.test(message)) throw new Error(message)
    },
  })
  if (!imageData || (children?.length && imageResources?.versionInfo?.hasRealMergedData === false)) {
    throw new InputError('this PSD was saved without its composite; save it with Maximize Compatibility on')
  }
  const { data } = imageData
  if (data instanceof Uint8ClampedArray) return { width, height, data }
  const narrow = new Uint8Array(data.length)
  for (let i = 0; i < data.length; i++) narrow[i] = data[i] >> 8
  return { width, height, data: narrow }
}
