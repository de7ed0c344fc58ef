/** The two ways to time whole frames. */
import type { Pass } from '../../core/frame/pass.ts'
import type { Reading, FrameTimer } from '../../core/run/sampling.ts'
import { clockResolutionOf, wallReader } from '../../core/run/wall-clock.ts'
import type { Host } from '../../core/scene/result.ts'
import type { Executor } from '../gl/executor.ts'
import { nextTask, timeOnGpu } from '../gl/queries.ts'
import { repeatsOf } from './repeats.ts'

/** Runs one blocking reading, after yielding to the event loop. It may repeat a reading that was disturbed. */
export type RunReading = <Value>(read: () => Value) => Promise<Value>

function gpuTimer(executor: Executor, frames: Pass[][]): FrameTimer['time'] {
  return async (order) => {
    const cpuMs: number[] = []
    const work = order.map((index) => () => {
      const startMs = performance.now()
      executor.draw(frames[index])
      cpuMs.push(performance.now() - startMs)
    })
    const gpuMs = await timeOnGpu(executor.gl, work)
    return gpuMs && gpuMs.map((ms, i) => ({ gpuMs: ms, cpuMs: cpuMs[i] }))
  }
}

export function wallClock(
  executor: Executor,
  frames: Pass[][],
  runReading: RunReading = (read) => nextTask().then(read),
): FrameTimer['time'] {
  const repeats = repeatsOf(executor, frames)
  const stepMs = clockResolutionOf(() => performance.now())
  const read = wallReader(repeats.frames, repeats.consumer, stepMs)
  return async (order) => {
    const release = executor.hold(repeats.passes)
    try {
      const readings: Reading[] = []
      for (const index of order) {
        const reading = await runReading(() => read(index))
        if (!reading) return null
        readings.push(reading)
      }
      executor.assertNoError()
      return readings
    } finally {
      release()
    }
  }
}

export const clocks: Record<Host['clock'], typeof gpuTimer> = { 'gpu-timer': gpuTimer, wall: wallClock }
