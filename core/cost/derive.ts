/** From a spec sheet to a profile: each peak times the share of their own peaks that related GPUs were seen to reach. */
import { median } from 'simple-statistics'
import benchmarks from '../../presets/gpus/benchmarks.json'
import specs from '../../presets/gpus/specs.json'
import type { Estimate } from '../run/run.ts'
import { gpuProfileSchema, type GpuProfile, type RateName, type Source } from './profile.ts'
import { jointSpread } from './spread.ts'

type Spec = (typeof specs.gpus)[number]
type Benchmark = (typeof benchmarks.results.fill)[number]
type BenchmarkedRate = keyof typeof benchmarks.results

/** One line of a spec sheet. Its source is a key of `specs.sources`, or `estimate`. */
interface Figure<Value = number> {
  value: Value
  source: string
  note?: string
}

interface Peak {
  value: number
  from: Figure[]
}

interface Derived {
  rate: Estimate
  source: Source
}

/**
 * How far a rate may be off, as a factor either way, by the nearest GPUs that were benchmarked. These are judgements:
 * spec-sheet peaks alone miss by about 1.7, and even a GPU's own benchmark is one device and one driver.
 */
const SPREAD = { own: 1.25, family: 1.4, oneOfFamily: 1.55, kindred: 1.7, any: 1.85, none: 2 }
const ESTIMATED_PEAK_SPREAD = 1.3

/** The nearest design, for a family that has no benchmark of some rate. */
const KINDRED: Record<string, string | undefined> = {
  'Mali Bifrost': 'Mali Valhall',
  'Adreno 6xx-7xx': 'Adreno 2xx-5xx',
  'Adreno 2xx-5xx': 'Adreno 6xx-7xx',
}

function cite(sources: Record<string, string>, keys: string[]): string {
  return [...new Set(keys)].map((key) => sources[key]).join('; ')
}

function sourceOf(figures: Figure<unknown>[]): Source {
  const published = figures.map(({ source }) => source).filter((key) => key !== 'estimate')
  const notes = [cite(specs.sources, published), ...figures.map(({ note }) => note)]
  return { basis: published.length < figures.length ? 'estimate' : 'published', note: notes.filter(Boolean).join('; ') }
}

function spreadOut(value: number, spread: number, ceiling = Infinity): Estimate {
  const round = (figure: number): number => Number(Math.min(figure, ceiling).toPrecision(3))
  return { value: round(value), low: round(Math.min(value, ceiling) / spread), high: round(value * spread) }
}

/** One share for each GPU, since a GPU that ran many tests is still one piece of evidence. */
function sharesOf(results: Benchmark[]): number[] {
  return [...new Set(results.map(({ gpu }) => gpu))].map((id) =>
    median(results.filter(({ gpu }) => gpu === id).map(({ reached, peak }) => reached / peak)),
  )
}

function nearestEvidence({ id, family }: Spec, all: Benchmark[]): { results: Benchmark[]; spread: number } {
  const ofFamily = all.filter((result) => result.family === family)
  return [
    { results: all.filter(({ gpu }) => gpu === id), spread: SPREAD.own },
    { results: ofFamily, spread: sharesOf(ofFamily).length > 1 ? SPREAD.family : SPREAD.oneOfFamily },
    { results: all.filter((result) => result.family === KINDRED[family]), spread: SPREAD.kindred },
    { results: all, spread: SPREAD.any },
  ].find(({ results }) => results.length > 0)!
}

/** `ceiling` is the most that the GPU could do, were its spec sheet right. */
function deriveRate(spec: Spec, name: BenchmarkedRate, peak: Peak, ceiling = peak.value): Derived {
  const { results, spread } = nearestEvidence(spec, benchmarks.results[name])
  const share = median(sharesOf(results))
  const peakSource = sourceOf(peak.from)
  const measured = spread === SPREAD.own
  // A GPU's own benchmark does not rest on its peak.
  const peakSpread = peakSource.basis === 'estimate' && !measured ? ESTIMATED_PEAK_SPREAD : 1
  const gpus = [...new Set(results.map(({ gpu }) => gpu))].join(', ')
  const keys = results.map(({ source }) => source)
  const value = Math.min(peak.value * share, ceiling)
  return {
    rate: spreadOut(value, jointSpread(spread, peakSpread), ceiling * peakSpread),
    source: {
      basis: measured ? 'measured' : peakSource.basis === 'estimate' ? 'estimate' : 'derived',
      note:
        `${Number((share * 100).toPrecision(2))}% of ${name === 'triangles' ? 'the pixel peak' : 'the peak'}` +
        `${value === ceiling ? ', capped' : ''}, as reached by ${gpus} (${cite(benchmarks.sources, keys)}). ` +
        `Peak: ${[Number(peak.value.toPrecision(3)), peakSource.basis, peakSource.note].filter(Boolean).join(', ')}`,
    },
  }
}

function deriveRates(spec: Spec): Record<RateName, Derived> {
  const { clockMHz, pixelsPerClock, texelsPerClock, fp32Gflops, fp16Gflops, bandwidthGBs } = spec.peaks
  const given = (figure: Figure): Peak => ({ value: figure.value, from: [figure] })
  const clocked = (figure: Figure, scale = 1e-3): Peak => ({
    value: figure.value * clockMHz.value * scale,
    from: [figure, clockMHz],
  })
  // Arm's compiler gives a Mali-G78 core 8 values a clock beside its 4 texels. Elsewhere, assume a vec4 to a texel.
  const varyingsPerTexel = spec.family === 'Mali Valhall' ? 2 : 4
  const alu32 = deriveRate(spec, 'alu32', given(fp32Gflops))
  const alu16 = deriveRate(spec, 'alu16', given(fp16Gflops))
  return {
    fill: deriveRate(spec, 'fill', clocked(pixelsPerClock)),
    blendedFill: deriveRate(spec, 'blendedFill', clocked(pixelsPerClock)),
    texture: deriveRate(spec, 'texture', clocked(texelsPerClock)),
    alu32,
    // A driver may always run mediump at 32 bits, so it is never the slower.
    alu16: alu16.rate.value < alu32.rate.value ? alu32 : alu16,
    bandwidth: deriveRate(spec, 'bandwidth', given(bandwidthGBs)),
    // Triangle rates follow the pixel peak more closely than the clock. No benchmark passed one triangle a clock.
    triangles: deriveRate(spec, 'triangles', clocked(pixelsPerClock, 1), clockMHz.value),
    varyings: {
      rate: spreadOut(clocked(texelsPerClock).value * varyingsPerTexel, SPREAD.none),
      source: { basis: 'estimate', note: `${varyingsPerTexel} values for each texel of the peak; no benchmark` },
    },
  }
}

function deriveProfile(spec: Spec): GpuProfile {
  const { id, name, soc, devices, year, screen, ramMiB } = spec
  const description = { id, name, soc, devices, year, screen, ramMiB }
  const rates = Object.entries(deriveRates(spec))
  const capabilities = Object.entries<Figure<unknown>>(spec.capabilities)
  return gpuProfileSchema.parse({
    version: 1,
    ...description,
    rates: Object.fromEntries(rates.map(([key, { rate }]) => [key, rate])),
    drawMicroseconds: spreadOut(spec.drawMicroseconds, SPREAD.none),
    capabilities: Object.fromEntries(capabilities.map(([key, { value }]) => [key, value])),
    sources: Object.fromEntries([
      ...rates.map(([key, { source }]) => [`rates.${key}`, source]),
      ['drawMicroseconds', { basis: 'estimate', note: 'by class of CPU, under OpenGL ES; no benchmark' }],
      ...capabilities.map(([key, figure]) => [`capabilities.${key}`, sourceOf([figure])]),
    ]),
  })
}

export function deriveProfiles(): GpuProfile[] {
  return specs.gpus.map(deriveProfile)
}
