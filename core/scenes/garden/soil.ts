/** The ground's art: a round bed of raked soil in a lawn. Round, so that it still fits its tile when it is turned. */
import { perObject } from '../../base/cache.ts'
import { blankImage, type Image } from '../../base/image.ts'
import { seededRandom } from '../../base/random.ts'
import type { Crop } from './crops.ts'
import { srgbOf } from './shapes.ts'

/** About two texels to a pixel in the default picture. */
const SIZE = { width: 256, height: 256 }
/** The metres that a ground image covers, across and down. */
export const TEXTURE_SPAN = 2
const BED_RADIUS = 0.76
const FURROW_SPACING = 0.14
const GRASS = { dark: srgbOf('#7fb556'), light: srgbOf('#aad66c') }

/** What all the beds share, one value a texel. */
interface Relief {
  /** 0 on soil, 1 on grass. */
  grass: Float32Array
  /** From the darker colour of the soil or grass at 0 to the lighter at 1. */
  tone: Float32Array
  /** Baked ambient occlusion under the edge of the turf. */
  light: Float32Array
}

function ramp(from: number, to: number, value: number): number {
  return Math.min(1, Math.max(0, (value - from) / (to - from)))
}

/** Value noise from -1 to 1 over the unit square. */
function noiseOf(cells: number, random: () => number): (u: number, v: number) => number {
  const side = cells + 1
  const values = new Float32Array(side * side).map(() => 2 * random() - 1)
  return (u, v) => {
    const column = Math.floor(u * cells)
    const row = Math.floor(v * cells)
    const across = u * cells - column
    const at = row * side + column
    const upper = values[at] + (values[at + 1] - values[at]) * across
    const lower = values[at + side] + (values[at + side + 1] - values[at + side]) * across
    return upper + (lower - upper) * (v * cells - row)
  }
}

function makeRelief(): Relief {
  const { width, height } = SIZE
  const random = seededRandom(3)
  const [broad, clods, grain] = [7, 30, 70].map((cells) => noiseOf(cells, random))
  const [grass, tone, light] = [0, 0, 0].map(() => new Float32Array(width * height))
  for (let i = 0; i < width * height; i++) {
    const u = ((i % width) + 0.5) / width
    const v = (Math.floor(i / width) + 0.5) / height
    const wave = broad(u, v)
    const clod = clods(u, v)
    const speck = grain(u, v)
    const distance = Math.sqrt((u - 0.5) ** 2 + (v - 0.5) ** 2) * TEXTURE_SPAN
    const pastEdge = distance - BED_RADIUS + 0.012 * wave + 0.022 * clod
    const furrow = Math.cos((2 * Math.PI * (distance + 0.012 * wave + 0.008 * clod)) / FURROW_SPACING)
    const soilTone = 0.2 + 0.55 * ramp(-0.9, -0.1, furrow + 0.5 * clod) + 0.12 * wave + 0.3 * speck
    const grassTone = 0.55 + 0.14 * wave + 0.16 * clod + 0.16 * speck + 0.3 * ramp(0.06, 0, pastEdge)
    grass[i] = ramp(-0.006, 0.006, pastEdge)
    tone[i] = soilTone + (grassTone - soilTone) * grass[i]
    light[i] = 1 - 0.2 * ramp(-0.06, 0, pastEdge) * (1 - grass[i])
  }
  return { grass, tone, light }
}

let relief: Relief | undefined

export const bedImage = perObject(({ soil }: Crop): Image => {
  const { grass, tone, light } = (relief ??= makeRelief())
  const [furrow, ridge] = [srgbOf(soil.furrow), srgbOf(soil.ridge)]
  const image = blankImage(SIZE)
  const bytes = new Uint8ClampedArray(image.data.buffer).fill(255)
  for (let channel = 0; channel < 3; channel++) {
    const [soilLow, soilRange] = [furrow[channel], ridge[channel] - furrow[channel]]
    const [grassLow, grassRange] = [GRASS.dark[channel], GRASS.light[channel] - GRASS.dark[channel]]
    for (let i = 0; i < tone.length; i++) {
      const earth = soilLow + soilRange * tone[i]
      bytes[4 * i + channel] = 255 * light[i] * (earth + (grassLow + grassRange * tone[i] - earth) * grass[i])
    }
  }
  return image
})
