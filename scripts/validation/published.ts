/** Predicts every published measurement with rates that were fitted without its GPU. Needs no GPU. */
import { geometricMean, median, quantile } from 'simple-statistics'
import { byRate, MEASUREMENTS, PART_OF, peaksOf, type Measurement, type Part } from '../fitting/published.ts'
import { fitRates } from '../fitting/rates.ts'
import { workloadOf, type Workload } from '../fitting/workload.ts'

/** All in milliseconds. A test that reports a rate is given as the time of a billion instructions, bytes or samples. */
export interface PublishedRow {
  gpu: string
  test: string
  kind: Part
  predicted: number
  low: number
  high: number
  measured: number
  /** Two simpler predictors: the model at spec-sheet peaks, and that scaled by the mean error of the GPU's family. */
  atPeaks: number
  byFamily: number
  /** Another GPU of the family ran a test of this kind. */
  hasKin: boolean
  /** The cost model has a term for all that the test does. */
  modelled: boolean
}

/** A factor is the larger of predicted over measured and its inverse. */
export interface PublishedScore {
  work: string
  rows: number
  gpus: number
  medianFactor: number
  p90Factor: number
  peaksFactor: number
  familyFactor: number
  insideShare: number
  /** The median of high over low. */
  rangeWidth: number
}

export interface PublishedValidation {
  rows: PublishedRow[]
  /** All rows first. */
  scores: PublishedScore[]
}

function msAtPeaks(workload: Workload): number {
  const peaks = peaksOf(workload.chip)
  return workload.msAt(byRate((rate) => peaks[rate].value))
}

/** Predicts one GPU's measurements from a fit that leaves that GPU out. */
export function predictLeftOut(gpu: string, measurements: Measurement[] = MEASUREMENTS): PublishedRow[] {
  const all = measurements.map(workloadOf)
  const own = all.filter(({ chip }) => chip.id === gpu)
  const others = all.filter(({ chip }) => chip.id !== gpu)
  const rates = fitRates(others).ratesOf(own[0].chip)
  return own.map((workload) => {
    const kind = PART_OF[workload.kind]
    const alike = others.filter((other) => other.modelled && PART_OF[other.kind] === kind)
    const kin = alike.filter(({ chip }) => chip.family === workload.chip.family)
    const usualMiss = geometricMean((kin.length > 0 ? kin : alike).map((each) => each.measuredMs / msAtPeaks(each)))
    const { value: predicted, low, high } = workload.predictMs(rates)
    const { test, modelled, measuredMs: measured } = workload
    const atPeaks = msAtPeaks(workload)
    const hasKin = kin.length > 0
    return { gpu, test, kind, predicted, low, high, measured, atPeaks, byFamily: atPeaks * usualMiss, hasKin, modelled }
  })
}

export function scoreOf(work: string, rows: PublishedRow[]): PublishedScore {
  const factors = (guess: 'predicted' | 'atPeaks' | 'byFamily'): number[] =>
    rows.map((row) => Math.max(row[guess] / row.measured, row.measured / row[guess]))
  return {
    work,
    rows: rows.length,
    gpus: new Set(rows.map(({ gpu }) => gpu)).size,
    medianFactor: median(factors('predicted')),
    p90Factor: quantile(factors('predicted'), 0.9),
    peaksFactor: median(factors('atPeaks')),
    familyFactor: median(factors('byFamily')),
    insideShare: rows.filter(({ low, measured, high }) => low <= measured && measured <= high).length / rows.length,
    rangeWidth: median(rows.map(({ low, high }) => high / low)),
  }
}

export function leaveEachGpuOut(): PublishedValidation {
  const rows = [...new Set(MEASUREMENTS.map(({ gpu }) => gpu))].flatMap((gpu) => predictLeftOut(gpu))
  const of = (work: string, belongs: (row: PublishedRow) => boolean): PublishedScore =>
    scoreOf(work, rows.filter(belongs))
  const scores = [
    scoreOf('all', rows),
    of('modelled only', ({ modelled }) => modelled),
    ...[...new Set(Object.values(PART_OF))].map((part) => of(part, ({ kind }) => kind === part)),
    of('texture, modelled only', ({ kind, modelled }) => kind === 'texture' && modelled),
    of('family measured', ({ hasKin }) => hasKin),
    of('family not measured', ({ hasKin }) => !hasKin),
  ]
  return { rows, scores }
}

/** In Markdown, as docs/internals/validation.md has it. */
export function publishedTable(scores: PublishedScore[]): string {
  const head = ['Work', 'Results', 'GPUs', 'Median factor', 'Bare peaks', 'Family averages']
  const tail = ['90th percentile', 'Inside the range', 'Range, high ÷ low']
  const lines = scores.map((score) => [
    score.work,
    score.rows,
    score.gpus,
    ...[score.medianFactor, score.peaksFactor, score.familyFactor].map((factor) => factor.toFixed(2)),
    score.p90Factor.toFixed(1),
    `${Math.round(100 * score.insideShare)}%`,
    score.rangeWidth.toFixed(1),
  ])
  const titles = [...head, ...tail]
  return [titles, titles.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

export function validatePublished(): PublishedValidation {
  const validation = leaveEachGpuOut()
  console.log(
    `Against published phone measurements, one GPU left out at a time\n\n${publishedTable(validation.scores)}`,
  )
  return validation
}
