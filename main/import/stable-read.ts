/**
 * Retries a read if its files change meanwhile. An exporter that is still writing would otherwise give half an atlas
 * page, or a new page with an old descriptor.
 */
import { statSync, type Stats } from 'node:fs'
import { basename } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { InputError } from '../../core/base/errors.ts'

/** A file that is younger than this may not be finished. */
const QUIET_MS = 150
const RETRY_FOR_MS = 1500
const MIN_TRIES = 3

/**
 * Each file's stats from just before it was first read. One map is enough, since a thread runs one import at a time.
 */
let seen: Map<string, Stats> | undefined

export function noteRead(path: string, stats: Stats): void {
  // Electron makes up the times of the files in its archive, which never change.
  if (seen && !seen.has(path) && !/\.asar[/\\]/.test(path)) seen.set(path, stats)
}

async function firstChanged(files: Map<string, Stats>): Promise<string | undefined> {
  // A time in the future comes from another machine's clock.
  const agesMs = [...files.values()].map(({ mtimeMs }) => Date.now() + 1 - mtimeMs).filter((ageMs) => ageMs >= 0)
  const waitMs = QUIET_MS - agesMs.reduce((a, b) => Math.min(a, b), QUIET_MS)
  if (waitMs > 0) await setTimeout(waitMs)
  return [...files].find(([path, before]) => {
    // A file that no longer exists counts as unchanged. A bundle's scratch files have been removed by now.
    const now = statSync(path, { throwIfNoEntry: false }) ?? before
    return now.mtimeMs !== before.mtimeMs || now.size !== before.size
  })?.[0]
}

/** Repeats `read` until no file changes during it. A failure is also reported only if no file changed. */
export async function readUntilStable<Value>(read: () => Promise<Value>): Promise<Value> {
  const untilMs = Date.now() + RETRY_FOR_MS
  for (let tries = 1; ; tries++) {
    const files = (seen = new Map<string, Stats>())
    const outcome = read()
    await Promise.allSettled([outcome])
    seen = undefined
    const changed = await firstChanged(files)
    if (changed === undefined) return outcome
    if (tries >= MIN_TRIES && Date.now() > untilMs)
      throw new InputError(`${basename(changed)}: it keeps changing; wait for the program that writes it to finish`)
  }
}
