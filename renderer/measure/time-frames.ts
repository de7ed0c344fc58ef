import type { Pass } from '../../core/frame/pass.ts'
import { collectSamples, HARDWARE_RULES, SOFTWARE_RULES, type Samples } from '../../core/run/sampling.ts'
import type { Host } from '../../core/scene/result.ts'
import type { Executor } from '../gl/executor.ts'
import { whileShown, type Checkpoint } from './attempts.ts'
import { clocks } from './clocks.ts'

export interface Timed extends Samples {
  clock: Host['clock']
}

/** Falls back to the wall clock if the GPU timer gives no usable readings. */
async function timeOnce(
  executor: Executor,
  frames: Pass[][],
  checkpoint: Checkpoint,
  onProgress: (fraction: number) => void,
): Promise<Timed> {
  const sample = async (clock: Host['clock']): Promise<Timed> => {
    const time = clocks[clock](executor, frames)
    onProgress(0)
    const samples = await collectSamples({
      frames: frames.length,
      rules: executor.host.software ? SOFTWARE_RULES : HARDWARE_RULES,
      async time(order) {
        checkpoint()
        const readings = await time(order)
        checkpoint()
        return readings
      },
      nowMs: () => performance.now(),
      onProgress,
    })
    return { ...samples, clock }
  }
  const timed = await sample(executor.host.clock)
  return timed.readings || timed.clock === 'wall' ? timed : sample('wall')
}

/** Times frames that are held and have been drawn once. */
export const timeFrames: typeof timeOnce = (executor, frames, checkpoint, onProgress) =>
  whileShown(executor, checkpoint, (stillShown) => timeOnce(executor, frames, stillShown, onProgress))
