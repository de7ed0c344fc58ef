/** The two ways to time whole frames. */
import { pictureOf, type Pass } from '../../core/render/pass.ts'
import type { Host } from '../../core/run/run.ts'
import type { Reading, Sampler } from '../../core/run/sampling.ts'
import type { Executor } from '../gl/executor.ts'
import { nextTask, timeOnGpu } from '../gl/queries.ts'

/** Long enough that the fence's own round trip is a small part. */
const FENCED_SPAN_MS = 20
const MOST_REPEATS = 256

function issue(executor: Executor, frame: Pass[]): number {
  const startMs = performance.now()
  executor.draw(frame)
  return performance.now() - startMs
}

function gpuTimer(executor: Executor, frames: Pass[][]): Sampler['time'] {
  return async (order) => {
    const cpuMs: number[] = []
    const work = order.map((index) => () => cpuMs.push(issue(executor, frames[index])))
    const gpuMs = await timeOnGpu(executor.gl, work)
    return gpuMs && gpuMs.map((ms, i) => ({ gpuMs: ms, cpuMs: cpuMs[i] }))
  }
}

function wallClock(executor: Executor, frames: Pass[][]): Sampler['time'] {
  const repeats = frames.map(() => 1)
  return async (order) => {
    const readings: Reading[] = []
    for (const index of order) {
      const [frame, count] = [frames[index], repeats[index]]
      await nextTask()
      executor.fence(pictureOf(frame))
      let cpuMs = 0
      const startMs = performance.now()
      for (let i = 0; i < count; i++) {
        cpuMs += issue(executor, frame)
        // Or a driver could drop this frame when the next one clears it.
        executor.gl.flush()
      }
      executor.fence(pictureOf(frame))
      const gpuMs = (performance.now() - startMs) / count
      readings.push({ gpuMs, cpuMs: cpuMs / count })
      repeats[index] = Math.min(MOST_REPEATS, Math.ceil(FENCED_SPAN_MS / gpuMs))
    }
    return readings
  }
}

export const clocks: Record<Host['clock'], typeof gpuTimer> = { 'gpu-timer': gpuTimer, wall: wallClock }
