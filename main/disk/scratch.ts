/** Folders for what is needed only for a while: a browser's profile, unpacked bundles and uploads. */
import { mkdirSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { InputError } from '../../core/base/errors.ts'
import { temporaryName } from './leftovers.ts'
import { writeFailure, writingTo } from './write.ts'

const place = (): string => `the temporary folder ${tmpdir()}`

/** Makes a folder that only this user can read. If the caller does not remove it, `sweep` does. */
export function scratchFolder(): string {
  const path = join(tmpdir(), temporaryName())
  writingTo(place(), () => mkdirSync(path, { mode: 0o700 }))
  return path
}

export async function writeScratch(path: string, content: Uint8Array): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true })
    await writeFile(path, content, { flag: 'wx' })
  } catch (error) {
    const isDuplicate = (error as NodeJS.ErrnoException).code === 'EEXIST'
    throw isDuplicate ? new InputError(`two of the files are named ${basename(path)}`) : writeFailure(place(), error)
  }
}
