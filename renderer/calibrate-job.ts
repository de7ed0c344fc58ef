/** Counts and times the calibration benchmarks on this GPU. */
import { HostError } from '../core/base/errors.ts'
import type { Progress } from '../core/features/api/messages.ts'
import { benchmarksOf } from '../core/features/calibrate/benchmarks.ts'
import type { Calibration } from '../core/features/calibrate/calibration.ts'
import { measuredFrom } from '../core/run/sampling.ts'
import type { Executor } from './gl/executor.ts'
import { onOneContext } from './measure/attempts.ts'
import { countFrames } from './measure/count.ts'
import { timeFrames } from './measure/time-frames.ts'

export function calibrate(
  executor: Executor,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Calibration> {
  return onOneContext(executor, signal, async (checkpoint) => {
    const benchmarks = benchmarksOf(executor.host.software ? 256 : 1024)
    const frames = benchmarks.map(({ passes }) => passes)
    const release = executor.hold(frames.flat())
    try {
      const counted = await countFrames(executor, frames, checkpoint, (i) =>
        onProgress({ stage: 'counting', fraction: (i + 1) / frames.length }),
      )
      const { readings, clock } = await timeFrames(executor, frames, checkpoint, (fraction) =>
        onProgress({ stage: 'timing', fraction }),
      )
      if (!readings) throw new HostError('no clock gave usable readings')
      return {
        host: { ...executor.host, clock },
        maxTextureSize: executor.gl.getParameter(executor.gl.MAX_TEXTURE_SIZE) as number,
        results: benchmarks.map(({ name }, i) => {
          const { gpuMs, cpuMs } = measuredFrom(readings[i], null)
          return { name, passes: counted[i], gpuMs, cpuMs }
        }),
      }
    } finally {
      release()
    }
  })
}
