/** Sets the wall clock beside the GPU timer. It needs a quiet machine, so it runs only with VITE_CLOCK_AGREEMENT=1. */
import { median, quantile } from 'simple-statistics'
import { expect, onTestFinished, test } from 'vitest'
import { benchmarksOf } from '../../core/features/calibrate/benchmarks.ts'
import { clocks } from '../../renderer/measure/clocks.ts'
import { executor } from '../support/gl.ts'

const ROUNDS = 9

test.runIf(import.meta.env.VITE_CLOCK_AGREEMENT)('a 1 ms wall clock agrees with the GPU timer', async () => {
  const frames = benchmarksOf(256).map(({ passes }) => passes)
  onTestFinished(executor.hold(frames.flat()))
  executor.draw(frames.flat())
  const now = performance.now.bind(performance)
  performance.now = () => Math.floor(now())
  onTestFinished(() => void Reflect.deleteProperty(performance, 'now'))

  const [wall, timer] = [clocks.wall(executor, frames), clocks['gpu-timer'](executor, frames)]
  const rows = frames.map(() => ({ wallMs: [] as number[], timerMs: [] as number[] }))
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, { wallMs, timerMs }] of rows.entries()) {
      wallMs.push(...((await wall([i])) ?? []).map(({ gpuMs }) => gpuMs))
      timerMs.push(...((await timer([i, i, i])) ?? []).slice(1).map(({ gpuMs }) => gpuMs))
    }
  }
  const pairs = rows.map(({ wallMs, timerMs }) => [median(wallMs), median(timerMs)])
  const missesOf = (some: number[][]) => some.map(([wallMs, timerMs]) => Math.abs(wallMs / timerMs - 1))
  const [heavy, light] = [pairs.filter(([, ms]) => ms >= 0.5), pairs.filter(([, ms]) => ms < 0.5)]
  const shares = quantile(missesOf(heavy), [0.5, 0.9, 1]).map((miss) => `${(miss * 100).toFixed(1)}%`)
  const worstMs = Math.max(0, ...light.map(([wallMs, timerMs]) => Math.abs(wallMs - timerMs)))
  console.log(`${heavy.length} frames of 0.5 ms or more: median, 90th percentile and worst miss ${shares.join(', ')}`)
  console.log(`${light.length} lighter frames: at most ${worstMs.toFixed(3)} ms apart`)
  console.log(`median of wall over timer: ${median(heavy.map(([wallMs, timerMs]) => wallMs / timerMs)).toFixed(3)}`)
  expect(median(missesOf(heavy))).toBeLessThan(0.1)
})
