import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import envPaths from 'env-paths'
import { readFileSync, renameSync, statSync } from 'node:fs'
import { InputError, messageOf } from '../../core/base/errors.ts'
import { MIB } from '../../core/base/units.ts'
import { writingTo } from '../disk/write.ts'

/** Where the user's own things are kept. */
export function dataFolder(): string {
  return process.env.SHADOWBENCH_DATA || envPaths('shadowbench', { suffix: '' }).data
}

const MAX_STORED_BYTES = 64 * MIB

export function storedText(path: string): string {
  if (statSync(path).size > MAX_STORED_BYTES) throw new InputError('it is larger than 64 MiB')
  return legacyHookDecode(readFileSync(path))
}

/** Shows the user a sentence or two. */
export type Notify = (message: string) => void

/** Moves a file that cannot be read out of the way, and returns what to tell the user. Throws if it cannot be moved. */
export function setAside(path: string, what: string, cause: unknown): string {
  const aside = path.replace(/\.json$/, `-damaged-${Date.now()}.json`)
  writingTo(`${path} is damaged, and cannot be set aside`, () => renameSync(path, aside))
  return `${what} could not be read: ${messageOf(cause)}. The file was set aside as ${aside}.`
}
