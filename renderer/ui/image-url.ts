import { perObject } from '../../core/cache.ts'
import type { Image } from '../../core/scene/image.ts'

/** For looking at only: a canvas loses the colour under low alpha. */
export const imageUrl = perObject(({ width, height, data }: Image): string => {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const context = canvas.getContext('2d', { willReadFrequently: true })!
  context.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0)
  return canvas.toDataURL()
})
