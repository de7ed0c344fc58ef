/** Rates for any GPU, from what GPUs were measured to do. docs/internals/cost-model.md explains the method. */
import { probit, quantile, sum } from 'simple-statistics'
import type { Estimate } from '../../core/base/statistics.ts'
import { threeDigits } from '../../core/base/units.ts'
import {
  byRate,
  FITTED_RATES,
  PART_OF,
  peaksOf,
  type Chip,
  type FittedRate,
  type Part,
  type Rates,
} from './published.ts'
import { regress, type Observation, type Term } from './regress.ts'
import type { Workload } from './workload.ts'

export interface RateFit {
  ratesOf(chip: Chip): Record<FittedRate, Estimate>
  /** The GPUs that have a test whose bottleneck is this part. */
  evidenceFor(part: Part): Chip[]
}

/** Above the 80% that a range promises, because aiming at 80% held only 78% of the results of left-out GPUs. */
const RANGE_AIM = 0.85
/** A range ends at a published peak, or at this multiple of an estimated one. It is chosen, not fitted. */
const ESTIMATED_PEAK_MARGIN = 1.3

/**
 * The starting rates, which the fit may move severalfold: a share of each peak, and for triangles of the pixel peak.
 */
const START = { share: 0.7, trianglesPerPixel: 0.03 }
/** A part's own residuals outweigh the pooled residuals of all parts once it has more GPUs than this. */
const POOLED_GPUS = 4
/** Wide enough that the slope does not jump where one bottleneck gives way to another. */
const SLOPE_STEP = 0.1
/** A rate that explains less of a time than this is left out of its equation. */
const MIN_SLOPE = 1e-3

/** Triangles follow the pixel peak, which grows with the number of cores. */
function startOf(chip: Chip): Rates {
  const peaks = peaksOf(chip)
  return byRate((rate) =>
    rate === 'triangles' ? 1000 * peaks.fill.value * START.trianglesPerPixel : peaks[rate].value * START.share,
  )
}

/**
 * The logarithm of a rate over its start is a sum: what all GPUs share, then the maker's, the family's and the chip's.
 */
function termsOf(chip: Chip, rate: FittedRate, weight = 1): Term[] {
  const part = PART_OF[rate]
  const levels = { all: '', maker: chip.family.split(' ')[0], family: chip.family, chip: chip.id }
  return Object.entries(levels).flatMap(([level, name]) => {
    const wide = level === 'all'
    const scopes = [
      // A design that falls short of one peak tends to fall short of the others. Triangles have no peak.
      ...(part === 'geometry' ? [] : [{ scope: 'every peak', group: wide ? undefined : `${level} peaks` }]),
      { scope: `${part} part`, group: wide && part === 'geometry' ? undefined : `${level} ${part}` },
      { scope: rate, group: `${level} rates` },
    ]
    return scopes.map(({ scope, group }) => ({ effect: `${level} ${name}: ${scope}`, group, weight }))
  })
}

/** The workload's equation in log time, linearised at the rates fitted so far. */
function observe(workload: Workload, shifts: Rates): Observation & { noiseGroup: Part } {
  const { chip, measuredMs } = workload
  const start = startOf(chip)
  const logMs = (moved?: FittedRate, step = 0): number =>
    Math.log(workload.msAt(byRate((rate) => start[rate] * Math.exp(shifts[rate] + (rate === moved ? step : 0)))))
  const slopes = byRate((rate) => (logMs(rate, -SLOPE_STEP) - logMs(rate, SLOPE_STEP)) / (2 * SLOPE_STEP))
  const used = FITTED_RATES.filter((rate) => slopes[rate] > MIN_SLOPE)
  const bottleneck = used.reduce((steepest, rate) => (slopes[rate] > slopes[steepest] ? rate : steepest))
  return {
    value: logMs() - Math.log(measuredMs) + sum(used.map((rate) => slopes[rate] * shifts[rate])),
    terms: used.flatMap((rate) => termsOf(chip, rate, slopes[rate])),
    noiseGroup: PART_OF[bottleneck],
    block: chip.id,
  }
}

/**
 * The half-width, in standard deviations, that covers `RANGE_AIM` of a new GPU's results. As in conformal prediction,
 * the quantile rises as the sample shrinks. The sample size is the number of GPUs, since one GPU's residuals are
 * correlated.
 */
function halfWidthOf(residuals: number[], gpus: number): number {
  return quantile(residuals.map(Math.abs), Math.min(1, RANGE_AIM * (1 + 1 / gpus)))
}

export function fitRates(published: Workload[]): RateFit {
  const workloads = published.filter(({ modelled }) => modelled)
  const shifts = new Map(workloads.map(({ chip }) => [chip, byRate(() => 0)]))
  let observations: ReturnType<typeof observe>[] = []
  const regression = regress((meanOf) => {
    // Half steps, or a test with two near bottlenecks would swing between them.
    for (const [chip, old] of shifts) {
      const halfway = byRate((rate) => (old[rate] + meanOf(termsOf(chip, rate))) / 2)
      shifts.set(chip, halfway)
    }
    observations = workloads.map((workload) => observe(workload, shifts.get(workload.chip)!))
    return observations
  })
  const residuals = regression.leftOutResiduals()
  const heldBackBy = <Item>(part: Part, items: Item[]): Item[] =>
    items.filter((_, row) => observations[row].noiseGroup === part)
  const evidenceFor = (part: Part): Chip[] => [...new Set(heldBackBy(part, workloads).map(({ chip }) => chip))]

  /**
   * A part may have few GPUs, so its half-width is pooled with all parts', and is never under a normal distribution's.
   */
  function deviationsOf(part: Part): number {
    const gpus = evidenceFor(part).length
    const own = gpus > 0 ? halfWidthOf(heldBackBy(part, residuals), gpus) : 0
    const pooled = (gpus * own + POOLED_GPUS * halfWidthOf(residuals, shifts.size)) / (gpus + POOLED_GPUS)
    // The variances were fitted with the left-out GPUs included, which understates residuals, more so with few GPUs.
    return Math.max(pooled, probit((1 + RANGE_AIM) / 2)) * (1 + 1 / Math.max(gpus, 1))
  }

  function rateOf(chip: Chip, rate: FittedRate): Estimate {
    const part = PART_OF[rate]
    const terms = termsOf(chip, rate)
    const peak = peaksOf(chip)[rate]
    const value = Math.min(peak.value, startOf(chip)[rate] * Math.exp(regression.meanOf(terms)))
    // The noise is how far one workload strays from another on the same GPU, and a game's is one more workload.
    const deviation = Math.sqrt(regression.varianceOf(terms) + regression.noiseVarianceOf(part))
    const spread = Math.exp(deviation * deviationsOf(part))
    const ceiling = peak.sources.includes('estimate') ? peak.value * ESTIMATED_PEAK_MARGIN : peak.value
    return {
      value: threeDigits(value),
      low: threeDigits(value / spread),
      high: threeDigits(Math.min(ceiling, value * spread)),
    }
  }

  return {
    evidenceFor,
    ratesOf(chip) {
      const rates = byRate((rate) => rateOf(chip, rate))
      const faster = (a: Estimate, b: Estimate): Estimate => (a.value < b.value ? b : a)
      // A driver may always run mediump at 32 bits, and a pixel that is not blended is never the slower.
      return { ...rates, alu16: faster(rates.alu16, rates.alu32), fill: faster(rates.fill, rates.blendedFill) }
    },
  }
}
