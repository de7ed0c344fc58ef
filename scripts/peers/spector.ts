/** The time to learn what a frame does: our count of it, and Spector.js's quick capture. */
import { median } from 'simple-statistics'
import { Spector } from 'spectorjs'
import type { Pass } from '../../core/frame/pass.ts'
import { Executor } from '../../renderer/gl/executor.ts'
import { countWork } from '../../renderer/measure/count.ts'

const OUR_RUNS = 5
const MAX_CALLS = 10_000

async function timedMs(work: () => unknown): Promise<number> {
  const startMs = performance.now()
  await work()
  return performance.now() - startMs
}

export async function captureTimes(executor: Executor, frame: Pass[]): Promise<{ ours: number; spector: number }> {
  const release = executor.hold(frame)
  // Neither side pays for compiling.
  countWork(executor, frame)
  const oursMs: number[] = []
  while (oursMs.length < OUR_RUNS) oursMs.push(await timedMs(() => countWork(executor, frame)))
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
      spector.startCapture(watched.gl, MAX_CALLS, true)
      watched.draw(frame)
      spector.stopCapture()
    })
  // Once, since it takes many seconds.
  return { ours: median(oursMs), spector: await timedMs(capture) }
}
