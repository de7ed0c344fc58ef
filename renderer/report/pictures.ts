/** Pictures small enough to go in a report or the history. */
import type { Image } from '../../core/base/image.ts'
import { sumOf } from '../../core/base/lists.ts'
import type { Thumbnails } from '../../core/features/report/kept.ts'
import { opaquePixels } from '../png.ts'

const MAX_SIDE_PX = 1600
/** The limit for all the data URLs together. It leaves room for the charts and the run record in a 3 MB report. */
const MAX_CHARACTERS = 1_600_000
const QUALITY = 0.9

function canvasOf(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  return canvas.getContext('2d', { willReadFrequently: true })!
}

function encode(images: [string, Image][], scale: number): [string, string][] {
  const { width, height } = images[0][1]
  const whole = canvasOf(width, height)
  const scaled = canvasOf(Math.ceil(width * scale), Math.ceil(height * scale))
  return images.map(([id, image]) => {
    whole.putImageData(opaquePixels(image), 0, 0)
    scaled.drawImage(whole.canvas, 0, 0, scaled.canvas.width, scaled.canvas.height)
    return [id, scaled.canvas.toDataURL('image/jpeg', QUALITY)]
  })
}

/**
 * Scales equally sized images by one factor to fit the limit. JPEG is quick to encode, and goes into a PDF as it is.
 */
export function picturesFrom(images: [id: string, image: Image][]): Thumbnails {
  const { width, height } = images[0][1]
  let scale = Math.min(1, MAX_SIDE_PX / Math.max(width, height))
  // The first image gives an estimate of the total size, which usually saves encoding all of them twice.
  let encoded = encode(images.slice(0, 1), scale)
  for (;;) {
    const characters = (sumOf(encoded, ([, url]) => url.length) * images.length) / encoded.length
    const fits = characters <= MAX_CHARACTERS || width * scale < 16
    if (fits && encoded.length === images.length) return Object.fromEntries(encoded)
    if (!fits) scale *= 0.85 * Math.sqrt(MAX_CHARACTERS / characters)
    encoded = encode(images, scale)
  }
}
