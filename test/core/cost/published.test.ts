import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { byRate, chipOf, MEASUREMENTS, peaksOf, type Measurement } from '../../../scripts/fitting/published.ts'
import { fitRates } from '../../../scripts/fitting/rates.ts'
import { workloadOf } from '../../../scripts/fitting/workload.ts'
import { leaveEachGpuOut, predictLeftOut, publishedTable } from '../../../scripts/validation/published.ts'

const workloadNamed = (gpu: string, name: string) =>
  workloadOf(MEASUREMENTS.find((each) => each.gpu === gpu && each.test === name)!)

describe('a measurement as work', () => {
  test('a lone multiply takes the slot of a multiply-add', () => {
    // 95 and 190 GFLOP a second are both 95 billion instructions.
    for (const workload of ['fp32-mul', 'fp32-mad'].map((name) => workloadNamed('bxm-8-256', name))) {
      expect(workload.measuredMs).toBeCloseTo(1000 / 95)
      expect(workload.msAt(byRate(() => 190))).toBeCloseTo(1000 / 95)
    }
  })

  test('a device with a slower clock takes longer', () => {
    const onlyTriangles = byRate((rate) => (rate === 'triangles' ? 10 : 1e6))
    expect(workloadNamed('sgx535', 'tiny-spheres-list').msAt(onlyTriangles)).toBeCloseTo((111.936 * 200) / 150, 2)
  })

  test('is timed alike by the fit and by the product', () => {
    for (const workload of MEASUREMENTS.map(workloadOf)) {
      const peaks = peaksOf(workload.chip)
      const rates = byRate((rate) => ({ value: peaks[rate].value, low: peaks[rate].value, high: peaks[rate].value }))
      const { value } = workload.predictMs(rates)
      expect(workload.msAt(byRate((rate) => peaks[rate].value)) / value, workload.test).toBeCloseTo(1, 6)
    }
  })
})

describe('the fit', () => {
  const peakOf = (gpu: string) => peaksOf(chipOf(gpu)).bandwidth.value
  const reads = (gpus: string[], share: number): Measurement[] =>
    gpus.map((gpu) => ({ gpu, test: 'read', kind: 'bandwidth', reached: share * peakOf(gpu) }))
  const planted = [
    ...reads(['mali-t604mp4', 'mali-t628mp4', 'mali-t860mp4'], 0.3),
    ...reads(['adreno640', 'adreno643', 'adreno650'], 0.9),
  ]
  const shareOf = (gpu: string, measurements: Measurement[]) =>
    fitRates(measurements.map(workloadOf)).ratesOf(chipOf(gpu)).bandwidth.value / peakOf(gpu)

  test('gives an unmeasured chip its family’s share, and a stranger one between', () => {
    expect(shareOf('mali-t830mp1', planted)).toBeCloseTo(0.3, 1)
    expect(shareOf('adreno660', planted)).toBeCloseTo(0.9, 0.8)
    expect(shareOf('tegra3', planted)).toBeCloseTo(0.52, 1)
  })

  test('lets one odd result count for little', () => {
    // The geometric mean of the family's four results is 0.38.
    expect(shareOf('adreno660', [...planted, ...reads(['adreno640'], 0.03)])).toBeGreaterThan(0.6)
  })
})

describe('leaving a GPU out', () => {
  test('lets nothing of it into its own predictions or ranges', () => {
    const gpu = 'mali-t830mp1'
    const slowed = (changed: string) =>
      MEASUREMENTS.map((each) => (each.gpu === changed && 'ms' in each ? { ...each, ms: each.ms * 3 } : each))
    const guesses = (measurements: Measurement[]) =>
      predictLeftOut(gpu, measurements).map(({ predicted, low, high, byFamily }) => [predicted, low, high, byFamily])
    const usual = guesses(MEASUREMENTS)
    expect(guesses(slowed(gpu))).toEqual(usual)
    expect(guesses(slowed('mali-g610mc6'))).not.toEqual(usual)
  })

  test('scores every measurement, with the figures that the docs give', () => {
    const { rows, scores } = leaveEachGpuOut()
    const [all] = scores
    expect(rows).toHaveLength(MEASUREMENTS.length)
    expect(all.medianFactor).toBeLessThan(1.45)
    expect(all.insideShare).toBeGreaterThanOrEqual(0.8)
    const page = readFileSync(new URL('../../../docs/internals/validation.md', import.meta.url), 'utf8')
    expect(page).toContain(publishedTable(scores))
  })
})
