/** How the process ends, whether its work is done or it is interrupted: with no thread or scratch folder left. */
import { constants, tmpdir } from 'node:os'
import { setTimeout } from 'node:timers/promises'
import type { Worker } from 'node:worker_threads'
import { sweep } from './disk/leftovers.ts'

const LONGEST_WAIT_MS = 2000

const workers = new Set<Worker>()

/** Leaving closes a command's page. The failure that follows is no news, and must not change the status. */
export let isLeaving = false

/** A thread that is stopped runs none of its own cleaning up, so that is done for it. */
export function cleanUpAfter(worker: Worker): void {
  const { threadId } = worker
  workers.add(worker)
  worker.once('exit', () => {
    workers.delete(worker)
    sweep(tmpdir(), (thread) => thread === threadId)
  })
}

/** Threads are stopped first, or one might fill a folder while it is being removed. */
export async function leave(status: number, exit: (status: number) => void): Promise<void> {
  if (isLeaving) return
  isLeaving = true
  await Promise.race([Promise.all([...workers].map((worker) => worker.terminate())), setTimeout(LONGEST_WAIT_MS)])
  process.on('exit', () => sweep(tmpdir(), () => true))
  exit(status)
}

export function leaveOnSignals(exit: (status: number) => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => void leave(128 + constants.signals[signal], exit))
  }
}
