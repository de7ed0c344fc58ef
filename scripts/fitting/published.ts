/** The published facts that profiles rest on: spec sheets and measurements. */
import type { RateName } from '../../core/cost/profile.ts'
import benchmarks from '../../presets/gpus/benchmarks.json'
import specs from '../../presets/gpus/specs.json'

/** The rate for interpolating varyings is not fitted, since no measurement of it is published. */
export type FittedRate = Exclude<RateName, 'varyings'>
export type Rates = Record<FittedRate, number>

/** The part of a GPU that sets each rate. Rates of one part share their evidence. */
export const PART_OF = {
  fill: 'fill',
  blendedFill: 'fill',
  texture: 'texture',
  alu32: 'arithmetic',
  alu16: 'arithmetic',
  bandwidth: 'bandwidth',
  triangles: 'geometry',
} as const satisfies Record<FittedRate, string>
export type Part = (typeof PART_OF)[FittedRate]

export const FITTED_RATES = Object.keys(PART_OF) as FittedRate[]

export function byRate<Value>(valueOf: (rate: FittedRate) => Value): Record<FittedRate, Value> {
  return Object.fromEntries(FITTED_RATES.map((rate) => [rate, valueOf(rate)])) as Record<FittedRate, Value>
}

/** One line of a spec sheet. Its source is a key of the file's `sources`, or `estimate`. */
export interface SpecValue<Value = number> {
  value: Value
  source: string
}

export interface Chip {
  id: string
  name: string
  /** The first word is the maker's brand. */
  family: string
  peaks: Record<keyof (typeof specs.gpus)[number]['peaks'], SpecValue>
  capabilities: Record<string, SpecValue<unknown>>
}

/** A timed pass, in totals. `pixels` are the target's, and `texels` the 4-byte ones that its samples span. */
export interface TimedPass {
  pixels?: number
  colorBytes?: number
  loads?: boolean
  fragments?: number
  triangles?: number
  vertices?: number
  /** Transformed by a matrix, and then `flat` in colour, `lit` by a normal, or drawn for its `depth` alone. */
  mesh?: string
  samples?: number
  texels?: number
}

export type Measurement = {
  gpu: string
  test: string
  /** What its author set out to measure, which need not be what held the GPU back. */
  kind: FittedRate
  clockMHz?: number
  /** What the test does that the cost model has no term for. Such a test is used in validation, but not in the fit. */
  unmodelled?: string
} & ({ reached: number; loneMultiplies?: boolean } | { ms: number; pass: TimedPass })

export const MEASUREMENTS = benchmarks.results as Measurement[]

const CHIPS: Chip[] = [...specs.gpus, ...specs.evidenceOnly]

export function chipOf(id: string): Chip {
  const chip = CHIPS.find((each) => each.id === id)
  if (!chip) throw new Error(`presets/gpus/specs.json has no GPU "${id}"`)
  return chip
}

/** In the units of a profile. No maker gives a triangle rate, so it is taken to be one a clock. */
export function peaksOf({ peaks }: Chip): Record<FittedRate, { value: number; sources: string[] }> {
  const { clockMHz, pixelsPerClock, texelsPerClock, fp32Gflops, fp16Gflops, bandwidthGBs } = peaks
  const given = ({ value, source }: SpecValue): { value: number; sources: string[] } => ({ value, sources: [source] })
  const clocked = ({ value, source }: SpecValue): { value: number; sources: string[] } => ({
    value: (value * clockMHz.value) / 1000,
    sources: [source, clockMHz.source],
  })
  return {
    fill: clocked(pixelsPerClock),
    blendedFill: clocked(pixelsPerClock),
    texture: clocked(texelsPerClock),
    alu32: given(fp32Gflops),
    alu16: given(fp16Gflops),
    bandwidth: given(bandwidthGBs),
    triangles: { value: clockMHz.value, sources: ['estimate'] },
  }
}
