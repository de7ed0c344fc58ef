/** From a frame's load to its time, at one set of prices. docs/phones.md explains the model. */
import type { Breakdown } from '../run/run.ts'
import type { PassLoad } from './load.ts'
import type { GpuProfile, RateName } from './profile.ts'

/** Milliseconds for one pixel, sample, flop, byte, triangle or value. */
export interface Prices extends Record<RateName | 'clearedByte' | 'depthByte' | 'texel' | 'vertexValue', number> {
  /** Multiplies the fixed costs. */
  fixed: number
  /** The share of the quicker parts' time that fails to hide behind the slowest. */
  unhidden: number
}

/** The costs that have no range of their own are taken to be off as far as the fill rate is. */
export function pricesOf({ rates, fine }: GpuProfile, rateOf = (name: RateName): number => rates[name].value): Prices {
  const fixed = rates.fill.value / rateOf('fill')
  const giga = (name: RateName): number => 1e-6 / rateOf(name)
  const optional = (rate: number | null): number => (rate === null ? 0 : (fixed * 1e-6) / rate)
  return {
    fill: giga('fill'),
    blendedFill: giga('blendedFill'),
    texture: giga('texture'),
    alu32: giga('alu32'),
    alu16: giga('alu16'),
    bandwidth: giga('bandwidth'),
    varyings: giga('varyings'),
    triangles: 1000 * giga('triangles'),
    clearedByte: optional(fine.clearGBs),
    depthByte: optional(fine.depthGBs),
    texel: optional(fine.cacheGtexels),
    vertexValue: optional(fine.vertexGvalues),
    fixed,
    unhidden: fine.unhidden.value,
  }
}

function sideBySide({ unhidden }: Prices, a: number, b: number, c = 0, d = 0): number {
  const slowest = Math.max(a, b, c, d)
  return slowest + unhidden * (a + b + c + d - slowest)
}

/** How much of one of several parts that run side by side shows in their time. Equals share the slowest's place. */
function shown({ unhidden }: Prices, part: number, all: number[]): number {
  const slowest = Math.max(...all)
  return part * (unhidden + (part < slowest ? 0 : (1 - unhidden) / all.filter((each) => each === slowest).length))
}

/** With `breakdown`, adds each part's share of the result to it. */
export function passMs(load: PassLoad, price: Prices, breakdown?: Breakdown): number {
  const { geometry, batches } = load
  const geometryMs = sideBySide(
    price,
    geometry.triangles * price.triangles,
    geometry.fp32 * price.alu32 + geometry.fp16 * price.alu16,
    geometry.bytes * price.bandwidth,
    geometry.values * price.vertexValue,
  )
  const shading = breakdown && { texture: 0, arithmetic: 0, fill: 0, varyings: 0 }
  let shadingMs = 0
  for (const batch of batches) {
    const texture = Math.max(batch.bilinearSamples * price.texture, batch.texels * price.texel)
    const arithmetic = batch.fp32 * price.alu32 + batch.fp16 * price.alu16
    const fill =
      batch.opaquePixels * price.fill + batch.blendedPixels * price.blendedFill + batch.depthBytes * price.depthByte
    const varyings = batch.varyings * price.varyings
    shadingMs += sideBySide(price, texture, arithmetic, fill, varyings)
    if (!shading) continue
    const parts = { texture, arithmetic, fill, varyings }
    for (const name of Object.keys(parts) as (keyof typeof parts)[])
      shading[name] += shown(price, parts[name], Object.values(parts))
  }
  // Tiles are written out while others are shaded, so memory runs beside the whole pass and not beside one batch.
  const memoryMs = load.bytes * price.bandwidth
  const clearedByte = Math.max(price.clearedByte, load.clearsMemory ? price.bandwidth : 0)
  const overheadMs = load.clearedBytes * clearedByte + load.fixedMs * price.fixed
  if (breakdown && shading) {
    const share = shadingMs > 0 ? shown(price, shadingMs, [shadingMs, memoryMs]) / shadingMs : 0
    for (const name of Object.keys(shading) as (keyof typeof shading)[]) breakdown[name] += shading[name] * share
    breakdown.bandwidth += shown(price, memoryMs, [shadingMs, memoryMs])
    breakdown.geometry += geometryMs
    breakdown.overhead += overheadMs
  }
  return overheadMs + geometryMs + sideBySide(price, shadingMs, memoryMs)
}

export function frameMs(loads: PassLoad[], price: Prices, breakdown?: Breakdown): number {
  let ms = 0
  for (const load of loads) ms += passMs(load, price, breakdown)
  return ms
}
