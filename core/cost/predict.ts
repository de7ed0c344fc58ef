/** A frame's time on a GPU: counted work over the profile's rates. docs/phones.md explains the model. */
import { isDepth } from '../render/memory.ts'
import { sumCounts, type Flops } from '../render/work.ts'
import type { Bottleneck, Estimate, Prediction, Result } from '../run/run.ts'
import type { Size } from '../scene/image.ts'
import { passLoad, type PassLoad } from './load.ts'
import type { GpuProfile, RateName } from './profile.ts'
import { jointSpread } from './spread.ts'

type Work = Pick<Result, 'passes' | 'storages'>
type GpuPart = Exclude<Bottleneck, 'draw-calls'>

/** Milliseconds for one pixel, sample, flop, byte, triangle or varying, and the share that does not hide. */
type Prices = Record<RateName | 'unhidden', number>

/** To follow "held back by". */
export const BOTTLENECK_WORDS: Record<Bottleneck, string> = {
  texture: 'texture sampling',
  arithmetic: 'shader arithmetic',
  varyings: 'interpolating vertex outputs',
  fill: 'pixel fill',
  bandwidth: 'memory bandwidth',
  geometry: 'geometry',
  'draw-calls': 'draw calls',
}

/** The share of the quicker parts' time that fails to hide behind the slowest. An estimate: no work is quite free. */
export const UNHIDDEN_SHARE: Estimate = { value: 0.1, low: 0, high: 0.5 }

/** How far the model may be off with exact rates, as a factor either way, for all that it leaves out. An estimate. */
export const MODEL_SPREAD = 1.4

function sideBySide({ unhidden }: Prices, a: number, b: number, c = 0, d = 0): number {
  const slowest = Math.max(a, b, c, d)
  return slowest + unhidden * (a + b + c + d - slowest)
}

function arithmeticMs({ fp32, fp16 }: Flops, price: Prices): number {
  return fp32 * price.alu32 + fp16 * price.alu16
}

/** How long each part of the GPU is busy. */
type BusyMs = Record<GpuPart, number>

/** Adds to `busy` as it goes. */
function passMs({ geometry, batches, bytes }: PassLoad, price: Prices, busy: BusyMs): number {
  const geometryMs = sideBySide(
    price,
    geometry.triangles * price.triangles,
    arithmeticMs(geometry, price),
    geometry.bytes * price.bandwidth,
  )
  let shadingMs = 0
  for (const batch of batches) {
    const texture = batch.bilinearSamples * price.texture
    const arithmetic = arithmeticMs(batch, price)
    const fill = batch.opaquePixels * price.fill + batch.blendedPixels * price.blendedFill
    const varyings = batch.varyings * price.varyings
    shadingMs += sideBySide(price, texture, arithmetic, fill, varyings)
    busy.texture += texture
    busy.arithmetic += arithmetic
    busy.fill += fill
    busy.varyings += varyings
  }
  // Tiles are written out while others are shaded, so memory runs beside the whole pass and not beside one batch.
  const memoryMs = bytes * price.bandwidth
  busy.geometry += geometryMs
  busy.bandwidth += memoryMs
  return geometryMs + sideBySide(price, shadingMs, memoryMs)
}

function frameTime(loads: PassLoad[], price: Prices): { ms: number; busy: BusyMs } {
  const busy = { texture: 0, arithmetic: 0, fill: 0, varyings: 0, bandwidth: 0, geometry: 0 }
  let ms = 0
  for (const load of loads) ms += passMs(load, price, busy)
  return { ms, busy }
}

function withModelError({ value, low, high }: Estimate): Estimate {
  return {
    value,
    low: value / jointSpread(value / low, MODEL_SPREAD),
    high: value * jointSpread(high / value, MODEL_SPREAD),
  }
}

const scenarioCache = new WeakMap<GpuProfile['rates'], Prices[]>()

/**
 * The best guess first. Then every rate at the same end of its range, which bounds a frame's time, and each rate at
 * an end alone, which can move the bottleneck and so the difference between two frames. Last, better and worse
 * overlap, which decides the price of work that hides behind other work.
 */
function scenariosOf({ rates }: GpuProfile): Prices[] {
  if (scenarioCache.has(rates)) return scenarioCache.get(rates)!
  const names = Object.keys(rates) as RateName[]
  const pricesAt = (end: keyof Estimate, moved: RateName[]): Prices => {
    const prices = names.map((name) => {
      const rate = withModelError(rates[name])[moved.includes(name) ? end : 'value']
      return [name, 1000 / (rate * (name === 'triangles' ? 1e6 : 1e9))]
    })
    return { ...Object.fromEntries(prices), unhidden: UNHIDDEN_SHARE.value } as Prices
  }
  const best = pricesAt('value', [])
  const scenarios = [
    best,
    ...[names, ...names.map((name) => [name])].flatMap((moved) => [pricesAt('low', moved), pricesAt('high', moved)]),
    { ...best, unhidden: UNHIDDEN_SHARE.low },
    { ...best, unhidden: UNHIDDEN_SHARE.high },
  ]
  scenarioCache.set(rates, scenarios)
  return scenarios
}

/** The first outcome is the best guess. */
function rangeOf(outcomes: number[]): Estimate {
  return { value: outcomes[0], low: Math.min(...outcomes), high: Math.max(...outcomes) }
}

function whyUnsupported({ passes, storages }: Work, { name, capabilities }: GpuProfile): string | undefined {
  const { depthTextures, etc2, astc, maxTextureSize } = capabilities
  if (!depthTextures && storages.some(isDepth)) return `${name} has no depth textures, which a shadow map needs.`
  if (!etc2 && storages.some(({ format }) => format === 'etc2')) return `${name} cannot sample ETC2 textures.`
  if (!astc && storages.some(({ format }) => format.startsWith('astc'))) return `${name} cannot sample ASTC textures.`

  const sized: [string, Size][] = [
    ...storages.map((storage): [string, Size] => [isDepth(storage) ? 'shadow map' : 'texture', storage]),
    ...passes.map(({ target }): [string, Size] => ['render target', target]),
  ]
  const tooLarge = sized.find(([, { width, height }]) => Math.max(width, height) > maxTextureSize)
  if (!tooLarge) return undefined
  const [kind, { width, height }] = tooLarge
  return `A ${width}×${height} ${kind} is too large for ${name}, whose limit is ${maxTextureSize} a side.`
}

/** `baseline` is the same scene with no shadow. */
export function predict(work: Work, baseline: Work, profile: GpuProfile): Prediction {
  const reason = whyUnsupported(work, profile)
  if (reason !== undefined) return { gpu: profile.id, supported: false, reason }

  const scenarios = scenariosOf(profile)
  const [frames, baseFrames] = [work, baseline].map(({ passes }) => {
    const loads = passes.map((pass) => passLoad(pass, profile.capabilities))
    return scenarios.map((prices) => frameTime(loads, prices))
  })
  const [draws, baseDraws] = [work, baseline].map(({ passes }) => sumCounts(passes).drawCalls)
  const { value, low, high } = profile.drawMicroseconds
  const issueMs = (count: number): Estimate => rangeOf([value, low, high].map((each) => (count * each) / 1000))

  const gpuMs = rangeOf(frames.map(({ ms }) => ms))
  const cpuMs = issueMs(draws)
  const { busy } = frames[0]
  const busiest = (Object.keys(busy) as GpuPart[]).reduce((most, part) => (busy[part] > busy[most] ? part : most))
  return {
    gpu: profile.id,
    supported: true,
    gpuMs,
    cpuMs,
    // A slow phone is slow in both frames, so they are subtracted scenario by scenario.
    extraGpuMs: rangeOf(frames.map(({ ms }, index) => ms - baseFrames[index].ms)),
    extraCpuMs: issueMs(draws - baseDraws),
    bottleneck: cpuMs.value > gpuMs.value ? 'draw-calls' : busiest,
  }
}
