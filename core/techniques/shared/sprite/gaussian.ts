/** A true Gaussian blur of a frame's alpha, at a cost that does not grow with its radius. */
import { boxOf, grown, moved, overlapOf, rectOf, snapped, type Box } from '../../../base/box.ts'
import type { Image, Rect } from '../../../base/image.ts'

/** Beyond this many sigmas lies less than 1/255 of an edge's shadow. */
export const GAUSSIAN_REACH = 2.75
/** A blur with a larger sigma, in texels, is computed on a downsampled grid. */
const MAX_SIGMA = 3

export interface BlurGrid {
  width: number
  height: number
  /** The page position of the grid's first cell, and a cell's width, in texels. */
  left: number
  top: number
  cell: number
}

/** Alpha from 0 to 1 on a grid whose outermost samples are 0. */
export interface AlphaField extends BlurGrid {
  values: Float32Array
}

function kernelOf(sigma: number): Float32Array {
  const radius = Math.ceil(GAUSSIAN_REACH * sigma)
  const weights = new Float32Array(2 * radius + 1).map((_, i) =>
    i === radius ? 1 : Math.exp(-0.5 * ((i - radius) / sigma) ** 2),
  )
  const total = weights.reduce((sum, weight) => sum + weight)
  return weights.map((weight) => weight / total)
}

/** Blurs each row, and gives the result transposed. Each row starts with more zeros than the kernel's radius. */
function blurredRows(values: Float32Array, width: number, kernel: Float32Array): Float32Array {
  const result = new Float32Array(values.length)
  const height = values.length / width
  const radius = kernel.length >> 1
  const row = new Float32Array(width + 2 * radius)
  for (let y = 0; y < height; y++) {
    row.set(values.subarray(y * width, (y + 1) * width), radius)
    // Most of a frame is empty or opaque. Where alpha is constant under the whole kernel, the convolution is skipped.
    let flat = kernel.length
    for (let x = 0, at = radius; x < width; x++, at++) {
      flat = row[at + radius] === row[at + radius - 1] ? flat + 1 : 1
      let sum = row[at]
      if (flat < kernel.length) {
        sum *= kernel[radius]
        for (let k = 1; k <= radius; k++) sum += kernel[radius + k] * (row[at - k] + row[at + k])
      }
      result[x * height + y] = sum
    }
  }
  return result
}

function cellFor(sigmaTexels: number): number {
  return Math.max(1, Math.ceil(sigmaTexels / MAX_SIGMA))
}

/** The part of a frame that must be blurred to get the right result within `wanted`. Null if no shadow falls there. */
export function castingPart(frame: Rect, wanted: Box, sigmaTexels: number): Rect | null {
  const cell = cellFor(sigmaTexels)
  const near = grown(wanted, GAUSSIAN_REACH * sigmaTexels + 3 * cell)
  // Cells start at the frame's corner.
  const onCells = moved(snapped(moved(near, [-frame.x, -frame.y]), cell), [frame.x, frame.y])
  const part = overlapOf(boxOf(frame), onCells)
  return part && rectOf(part)
}

function sigmaCells(sigmaTexels: number): number {
  const cell = cellFor(sigmaTexels)
  // Averaging into cells and interpolating out of them blurs too.
  return Math.sqrt(sigmaTexels ** 2 - (cell > 1 ? cell ** 2 / 4 : 0)) / cell
}

/** The grid that a rectangle's blur lies on. */
export function gridFor(rect: Rect, sigmaTexels: number): BlurGrid {
  const cell = cellFor(sigmaTexels)
  const margin = Math.ceil(GAUSSIAN_REACH * sigmaCells(sigmaTexels)) + 1
  const [width, height] = [rect.width, rect.height].map((side) => Math.ceil(side / cell) + 2 * margin)
  return { width, height, left: rect.x - margin * cell, top: rect.y - margin * cell, cell }
}

export function blurredAlpha(image: Image, rect: Rect, sigmaTexels: number): AlphaField {
  const grid = gridFor(rect, sigmaTexels)
  const { width, height, cell } = grid
  const margin = (rect.x - grid.left) / cell
  const kernel = kernelOf(sigmaCells(sigmaTexels))
  const values = new Float32Array(width * height)
  const weight = 1 / (255 * cell * cell)
  for (let y = 0; y < rect.height; y++) {
    const row = (Math.floor(y / cell) + margin) * width + margin
    const firstAlpha = ((rect.y + y) * image.width + rect.x) * 4 + 3
    for (let x = 0; x < rect.width; x++) values[row + Math.floor(x / cell)] += image.data[firstAlpha + x * 4] * weight
  }
  return { ...grid, values: blurredRows(blurredRows(values, width, kernel), height, kernel) }
}

/** Bilinear, at a point of the page. */
export function alphaAt({ values, width, height, left, top, cell }: AlphaField, x: number, y: number): number {
  const u = (x - left) / cell - 0.5
  const v = (y - top) / cell - 0.5
  if (u < 0 || v < 0 || u >= width - 1 || v >= height - 1) return 0
  const column = Math.floor(u)
  const row = Math.floor(v)
  const i = row * width + column
  const upper = values[i] + (values[i + 1] - values[i]) * (u - column)
  const lower = values[i + width] + (values[i + width + 1] - values[i + width]) * (u - column)
  return upper + (lower - upper) * (v - row)
}
