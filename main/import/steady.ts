/** An exporter may be writing the art as it is read, which would give half a page, or a new page with an old descriptor. */
import { statSync, type Stats } from 'node:fs'
import { basename } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { InputError } from '../../core/base/errors.ts'

/** A file that is younger than this may not be finished. */
const QUIET_MS = 150
const PATIENCE_MS = 1500
const MIN_TRIES = 3

/** Each file as it was just before it was first read. A thread does one read at a time. */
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
    // One that has gone was read whole: a bundle's scratch files have, by now.
    const now = statSync(path, { throwIfNoEntry: false }) ?? before
    return now.mtimeMs !== before.mtimeMs || now.size !== before.size
  })?.[0]
}

/** Reads again until no file has changed meanwhile. A failure counts only then, too. */
export async function readSteadily<Value>(read: () => Promise<Value>): Promise<Value> {
  const untilMs = Date.now() + PATIENCE_MS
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
