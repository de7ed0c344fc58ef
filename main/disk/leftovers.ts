/**
 * Temporary files and folders are named after their process and thread, so that those left by a killed process can be
 * told from those in use.
 */
import { createHash, randomBytes } from 'node:crypto'
import { readdirSync, rmSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { threadId } from 'node:worker_threads'

/** A folder may be shared with other machines, whose process ids mean nothing here. */
const PREFIX = `.shadowbench-${createHash('sha256').update(hostname()).digest('hex').slice(0, 6)}-`

export function temporaryName(): string {
  return `${PREFIX}${process.pid}-${threadId}-${randomBytes(6).toString('hex')}`
}

/** What cannot be removed is left for a later sweep. */
export function discard(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 10, retryDelay: 20 })
  } catch {}
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}

/** Removes the temporary files of processes that have ended, and of this process's threads for which `isOver` holds. */
export function sweep(folder: string, isOver: (thread: number) => boolean = () => false): void {
  try {
    for (const name of readdirSync(folder).filter((each) => each.startsWith(PREFIX))) {
      const [pid, thread] = name.slice(PREFIX.length).split('-').map(Number)
      if (pid === process.pid ? isOver(thread) : hasEnded(pid)) discard(join(folder, name))
    }
  } catch {
    // A folder can be writable without being listable.
  }
}
