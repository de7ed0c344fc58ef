import type { Image } from '../core/base/image.ts'

/** Sets alpha to opaque, as a screen shows it. A canvas premultiplies, and would lose the colour under low alpha. */
export function opaquePixels({ width, height, data }: Image): ImageData {
  const pixels = new Uint8ClampedArray(data)
  for (let alpha = 3; alpha < pixels.length; alpha += 4) pixels[alpha] = 255
  return new ImageData(pixels, width, height)
}

export async function opaquePng(image: Image): Promise<ArrayBuffer> {
  const canvas = new OffscreenCanvas(image.width, image.height)
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(opaquePixels(image), 0, 0)
  return (await canvas.convertToBlob()).arrayBuffer()
}
