/** Shuts the process down, normally or on a signal, and leaves no worker thread or scratch folder behind. */
import { constants, tmpdir } from 'node:os'
import { setTimeout } from 'node:timers/promises'
import type { Worker } from 'node:worker_threads'
import { sweep } from './disk/leftovers.ts'

const MAX_WAIT_MS = 2000

const workers = new Set<Worker>()

/** Shutting down closes a command's page. The error that follows is expected, and must not change the exit status. */
export let isShuttingDown = false

/** Removes a worker's temporary files when it exits, since a terminated thread cannot clean up after itself. */
export function cleanUpAfter(worker: Worker): void {
  const { threadId } = worker
  workers.add(worker)
  worker.once('exit', () => {
    workers.delete(worker)
    sweep(tmpdir(), (thread) => thread === threadId)
  })
}

/** Threads are stopped first, or one might fill a folder while it is being removed. */
export async function shutDown(status: number, exit: (status: number) => void): Promise<void> {
  if (isShuttingDown) return
  isShuttingDown = true
  await Promise.race([Promise.all([...workers].map((worker) => worker.terminate())), setTimeout(MAX_WAIT_MS)])
  process.on('exit', () => sweep(tmpdir(), () => true))
  exit(status)
}

export function shutDownOnSignals(exit: (status: number) => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => void shutDown(128 + constants.signals[signal], exit))
  }
}
