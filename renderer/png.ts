import type { Image } from '../core/scene/image.ts'

/** A canvas loses colour only under alpha, and a screen shows no alpha. */
export async function opaquePng({ width, height, data }: Image): Promise<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(data)
  for (let alpha = 3; alpha < pixels.length; alpha += 4) pixels[alpha] = 255
  const canvas = new OffscreenCanvas(width, height)
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(new ImageData(pixels, width, height), 0, 0)
  return (await canvas.convertToBlob()).arrayBuffer()
}
