/** The time to learn what a frame does: our count of it, and Spector.js's quick capture. */
import { median } from 'simple-statistics'
import { Spector } from 'spectorjs'
import type { Pass } from '../../core/render/pass.ts'
import { Executor } from '../../renderer/gl/executor.ts'
import { countWork } from '../../renderer/measure/count.ts'

const RUNS = 5
/** Spector stops by itself after this many GL calls. */
const MOST_CALLS = 1e6

/** After one run that is thrown away, so that neither side pays for compiling. */
async function medianMs(work: () => unknown): Promise<number> {
  const timesMs: number[] = []
  while (timesMs.length <= RUNS) {
    const startMs = performance.now()
    await work()
    timesMs.push(performance.now() - startMs)
  }
  return median(timesMs.slice(1))
}

export async function captureTimes(executor: Executor, frame: Pass[]): Promise<{ ours: number; spector: number }> {
  const release = executor.hold(frame)
  const ours = await medianMs(() => countWork(executor, frame))
  release()

  const watched = new Executor(document.createElement('canvas'))
  watched.draw(frame)
  const spector = new Spector()
  const capture = (): Promise<void> =>
    new Promise((resolve, reject) => {
      spector.onCapture.clear()
      spector.onCapture.add(({ commands }) => {
        const draws = commands.filter(({ name }) => name === 'drawElements').length
        if (draws === frame[0].draws.length) resolve()
        else reject(new Error(`Spector captured ${draws} of ${frame[0].draws.length} draws`))
      })
      spector.startCapture(watched.gl, MOST_CALLS, true)
      watched.draw(frame)
      spector.stopCapture()
    })
  return { ours, spector: await medianMs(capture) }
}
