/** Shows texels on a canvas. For looking at only: a canvas loses the colour under low alpha. */
import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { blankImage, texelsOf, type Image, type Rect } from '../../../core/base/image.ts'

/** Downsamples a region by taking every nth texel, so that the cost is bounded whatever its size. */
function downsampled(image: Image, part: Rect, maxSide: number): ImageData {
  const step = Math.ceil(Math.max(part.width, part.height) / maxSide)
  const result = blankImage({ width: Math.ceil(part.width / step), height: Math.ceil(part.height / step) })
  const [from, to] = [texelsOf(image), texelsOf(result)]
  for (let y = 0, i = 0; y < result.height; y++) {
    const first = (part.y + y * step) * image.width + part.x
    for (let x = 0; x < result.width; x++) to[i++] = from[first + x * step]
  }
  return new ImageData(new Uint8ClampedArray(result.data.buffer as ArrayBuffer), result.width)
}

interface TexelsProps {
  image: Image
  part?: Rect
  maxSide: number
}

export function Texels({ image, part = { x: 0, y: 0, ...image }, maxSide }: TexelsProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null)
  useLayoutEffect(() => {
    const texels = downsampled(image, part, maxSide)
    Object.assign(canvas.current!, { width: texels.width, height: texels.height })
    // `willReadFrequently` keeps the canvas off the GPU, where frames are being timed.
    canvas.current!.getContext('2d', { willReadFrequently: true })!.putImageData(texels, 0, 0)
  }, [image, part.x, part.y, part.width, part.height, maxSide])
  return <canvas ref={canvas} />
}
