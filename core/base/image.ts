export interface Size {
  width: number
  height: number
}

/** A rectangle in whole texels, measured from the top left. */
export interface Rect extends Size {
  x: number
  y: number
}

/** RGBA, eight bits a channel, top row first. Alpha is straight unless the holder says otherwise. */
export interface Image extends Size {
  data: Uint8Array
}

export function blankImage({ width, height }: Size): Image {
  return { width, height, data: new Uint8Array(width * height * 4) }
}

/** Whether any pixel is less than opaque. */
export function hasAlpha({ data }: Image): boolean {
  for (let i = 3; i < data.length; i += 4) if (data[i] < 255) return true
  return false
}

/** A view of the same memory with one 32-bit integer for each texel, for fast copying. */
export function texelsOf({ data }: Image): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset, data.length / 4)
}

/** Copies all of `source` into `target`, with its top left corner at (x, y). It must fit. */
export function paste(target: Image, source: Image, x: number, y: number): void {
  copyRect(source, { x: 0, y: 0, width: source.width, height: source.height }, target, [x, y])
}

/** Copies a rectangle of one image to the same place, shifted, in another. It must fit. */
export function copyRect(from: Image, { x, y, width, height }: Rect, to: Image, [shiftX, shiftY]: number[]): void {
  for (let row = y; row < y + height; row++) {
    const start = 4 * (row * from.width + x)
    to.data.set(from.data.subarray(start, start + 4 * width), 4 * ((row + shiftY) * to.width + x + shiftX))
  }
}

/** A square image from a function of each texel's centre. Coordinates and RGBA all run from 0 to 1. */
export function generateImage(side: number, colorAt: (u: number, v: number) => number[]): Image {
  const image = blankImage({ width: side, height: side })
  const bytes = new Uint8ClampedArray(image.data.buffer)
  for (let i = 0; i < side * side; i++) {
    const color = colorAt(((i % side) + 0.5) / side, (Math.floor(i / side) + 0.5) / side)
    for (let k = 0; k < 4; k++) bytes[4 * i + k] = 255 * color[k]
  }
  return image
}

/** The smallest power of two that is at least `side`, and at least 1. */
export function powerOfTwoAbove(side: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(1, side)))
}
