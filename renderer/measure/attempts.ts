/** Retries measurements that a lost GL context or a hidden page has interrupted. */
import { HostError } from '../../core/base/errors.ts'
import { ContextLost, isGpuProcessAlive } from '../gl/context.ts'
import type { Executor } from '../gl/executor.ts'

/** Throws if the work has been cancelled, or its context lost. Call it after every wait. */
export type Checkpoint = () => void

/** Runs work that needs the GPU to itself, once nothing else draws. */
export type BorrowGpu = <Value>(work: (executor: Executor) => Promise<Value>) => Promise<Value>

export const MAX_LOSSES = 3
const RESTORE_LIMIT_MS = 15_000
const HIDDEN_POLL_MS = 200

function restored(executor: Executor): Promise<void> {
  return new Promise((resolve, reject) => {
    if (!executor.lost && isGpuProcessAlive(executor.gl)) return resolve()
    const timeout = setTimeout(() => {
      stop()
      reject(new HostError('the GL context was lost and did not come back'))
    }, RESTORE_LIMIT_MS)
    const stop = executor.onRestored(() => {
      stop()
      clearTimeout(timeout)
      resolve()
    })
  })
}

let pausesWhenHidden = false

/**
 * Makes timing wait while the page is hidden. Only the window needs this: a job page is always hidden, and is started
 * with throttling off.
 */
export function pauseTimingWhenHidden(): void {
  pausesWhenHidden = true
}

/**
 * The browser throttles a hidden page's timers and GPU work, so the GPU clocks down between frames. Timing therefore
 * waits while the page is hidden, and starts again if it was hidden at any moment.
 */
export async function whileShown<Value>(
  executor: Executor,
  checkpoint: Checkpoint,
  time: (checkpoint: Checkpoint) => Promise<Value>,
): Promise<Value> {
  // The counts are shown as timing starts, so make sure that they were not read from a dead GPU process.
  if (!isGpuProcessAlive(executor.gl)) throw new ContextLost()
  if (!pausesWhenHidden) return time(checkpoint)
  for (;;) {
    for (; document.hidden; checkpoint()) await new Promise((resolve) => setTimeout(resolve, HIDDEN_POLL_MS))
    const hiding = new AbortController()
    const hide = (): void => hiding.abort()
    document.addEventListener('visibilitychange', hide)
    try {
      return await time(() => {
        checkpoint()
        hiding.signal.throwIfAborted()
      })
    } catch (error) {
      if (error !== hiding.signal.reason) throw error
    } finally {
      document.removeEventListener('visibilitychange', hide)
    }
  }
}

/** If the context is lost, all that was measured is thrown away and the work starts again. */
export async function onOneContext<Value>(
  executor: Executor,
  signal: AbortSignal,
  work: (checkpoint: Checkpoint) => Promise<Value>,
): Promise<Value> {
  for (let attempts = 1; ; attempts++) {
    await restored(executor)
    const startedOn = executor.contextId
    const isKnownLost = (): boolean => executor.lost || executor.contextId !== startedOn
    const hasSurvived = (): boolean => !isKnownLost() && isGpuProcessAlive(executor.gl)
    try {
      const value = await work(() => {
        signal.throwIfAborted()
        if (isKnownLost()) throw new ContextLost()
      })
      if (hasSurvived()) return value
    } catch (error) {
      signal.throwIfAborted()
      // A call that is under way when the context goes can fail in any way.
      if (hasSurvived()) throw error
    }
    if (attempts === MAX_LOSSES) throw new HostError(`the GL context was lost ${attempts} times; try a lighter scene`)
  }
}
