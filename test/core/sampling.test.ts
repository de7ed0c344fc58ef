import { describe, expect, test } from 'vitest'
import { seededRandom } from '../../core/base/random.ts'
import { summarize } from '../../core/base/statistics.ts'
import { collectSamples, HARDWARE_RULES, measuredFrom, SOFTWARE_RULES } from '../../core/run/sampling.ts'

/** A GPU on which time passes only while it draws. `disturbed` is asked once for each batch. */
async function sampleScripted(
  frames: ((nowMs: number) => number)[],
  rules = HARDWARE_RULES,
  disturbed: (batch: number) => boolean = () => false,
) {
  let [nowMs, batches] = [0, 0]
  const order: number[] = []
  const samples = await collectSamples({
    frames: frames.length,
    rules,
    nowMs: () => nowMs,
    onProgress() {},
    time(indices) {
      order.push(...indices)
      const readings = indices.map((index) => {
        const gpuMs = frames[index](nowMs)
        nowMs += gpuMs + 0.01
        return { gpuMs, cpuMs: 0.1 }
      })
      return Promise.resolve(disturbed(batches++) ? null : readings)
    },
  })
  return { ...samples, order, nowMs, times: samples.readings?.map((some) => some.map(({ gpuMs }) => gpuMs)) }
}

describe('sampling', () => {
  test('reports the work, not the display: 6.7 and 16.1 ms stay apart at 60 Hz', async () => {
    const { readings } = await sampleScripted([() => 6.7, () => 16.1])
    const measured = measuredFrom(readings![1], readings![0])
    expect([measuredFrom(readings![0], null).gpuMs.value, measured.gpuMs.value]).toEqual([6.7, 16.1])
    expect(measured.extraGpuMs!.value).toBeCloseTo(9.4)
  })

  test('interleaves the frames, and starts each round with another', async () => {
    const { order } = await sampleScripted([() => 1, () => 2, () => 3])
    expect(order.slice(0, 9)).toEqual([0, 1, 2, 1, 2, 0, 2, 0, 1])
  })

  test('keeps nothing from the warm-up', async () => {
    const { times } = await sampleScripted([(nowMs) => (nowMs < HARDWARE_RULES.warmUpMs ? 9 : 3)])
    expect(new Set(times![0])).toEqual(new Set([3]))
  })

  test('stops early on a steady GPU, and at the time limit on a noisy one', async () => {
    const random = seededRandom(1)
    const [steady, noisy] = [await sampleScripted([() => 4]), await sampleScripted([() => 2 + 4 * random()])]
    expect(steady.times![0].length).toBeGreaterThanOrEqual(HARDWARE_RULES.settledRounds)
    expect(steady.nowMs).toBeLessThan(HARDWARE_RULES.timeLimitMs / 2)
    expect(noisy.nowMs).toBeGreaterThan(HARDWARE_RULES.timeLimitMs)
    expect(noisy.nowMs).toBeLessThan(1.5 * HARDWARE_RULES.timeLimitMs)
  })

  test('takes three samples in software, however slow', async () => {
    expect((await sampleScripted([() => 5000, () => 9000], SOFTWARE_RULES)).times).toEqual([
      [5000, 5000, 5000],
      [9000, 9000, 9000],
    ])
  })

  test('drops a disjoint round whole', async () => {
    let drawn = 0
    const { times, droppedRounds } = await sampleScripted(
      [() => 2000 + drawn++],
      SOFTWARE_RULES,
      (batch) => batch === 1,
    )
    expect([times, droppedRounds]).toEqual([[[2000, 2002, 2003]], 1])
  })

  test('gives nothing, never zero, if the timer is useless', async () => {
    expect((await sampleScripted([() => 5], HARDWARE_RULES, () => true)).readings).toBeNull()
    expect((await sampleScripted([() => 0], SOFTWARE_RULES)).readings).toBeNull()
  })
})

describe("the median's interval", () => {
  test.each([
    [3, 1, 3],
    [6, 1, 6],
    [9, 2, 8],
    [21, 6, 16],
    [100, 40, 61],
  ])('of %i samples runs from rank %i to %i, as the binomial tables say', (count, low, high) => {
    const ranks = Array.from({ length: count }, (_, i) => count - i)
    expect(summarize(ranks)).toEqual({ value: (count + 1) / 2, low, high })
  })

  test('holds the true median of skewed times at least 95% of the time', () => {
    const random = seededRandom(3)
    const trials = Array.from({ length: 2000 }, () =>
      summarize(Array.from({ length: 21 }, () => -Math.log(1 - random()))),
    )
    expect(trials.filter(({ low, high }) => low <= Math.LN2 && Math.LN2 <= high).length).toBeGreaterThanOrEqual(1900)
  })
})
