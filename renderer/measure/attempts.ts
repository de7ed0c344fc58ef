/** Work that must see one GL context from start to end. */
import { HostError } from '../../core/errors.ts'
import { ContextLost } from '../gl/context.ts'
import type { Executor } from '../gl/executor.ts'

/** Throws if the work has been cancelled, or its context lost. Call it after every wait. */
export type Checkpoint = () => void

/** Runs work that needs the GPU to itself, once nothing else draws. */
export type BorrowGpu = <Value>(work: (executor: Executor) => Promise<Value>) => Promise<Value>

const MOST_ATTEMPTS = 3
const RESTORE_LIMIT_MS = 15_000

function restored(executor: Executor): Promise<void> {
  return new Promise((resolve, reject) => {
    if (!executor.lost) return resolve()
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

/** If the context is lost, all that was measured is thrown away and the work starts again. */
export async function onOneContext<Value>(
  executor: Executor,
  signal: AbortSignal,
  work: (checkpoint: Checkpoint) => Promise<Value>,
): Promise<Value> {
  for (let attempts = 1; ; attempts++) {
    await restored(executor)
    const startedOn = executor.contextId
    try {
      return await work(() => {
        signal.throwIfAborted()
        if (executor.lost || executor.contextId !== startedOn) throw new ContextLost()
      })
    } catch (error) {
      signal.throwIfAborted()
      // A call that is under way when the context goes can fail in any way.
      if (!(error instanceof ContextLost) && !executor.lost) throw error
      if (attempts === MOST_ATTEMPTS) {
        throw new HostError(`the GL context was lost ${attempts} times; try a lighter scene`)
      }
    }
  }
}
