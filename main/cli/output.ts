/** Writing result files without ever losing one of the user's. */
import { writeFile } from 'atomically'
import { realpath, stat } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { InputError } from '../../core/errors.ts'

const WRITE_CAUSES: Record<string, string> = {
  EACCES: 'there is no permission to write there',
  EPERM: 'there is no permission to write there',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
}

/** Refuses now what could not be written later, before any time is spent. */
export async function checkOutputs(paths: string[], inputs: string[], force: boolean): Promise<void> {
  const real = (path: string): Promise<string> => realpath(path).catch(() => resolve(path))
  const protectedPaths = new Set(await Promise.all(inputs.map(real)))
  for (const path of paths) {
    const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOTDIR') throw new InputError(`${path}: ${dirname(path)} is not a folder`)
    })
    if (!stats) continue
    if (protectedPaths.has(await real(path)))
      throw new InputError(`${path}: this is an input, and is never overwritten`)
    if (stats.isDirectory()) throw new InputError(`${path}: this is a folder`)
    if (!force) throw new InputError(`${path}: the file exists; add --force to replace it`)
  }
}

/** Makes the folders on the way. The old file stays whole until the new one is. */
export async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  await writeFile(path, content, { timeout: 1000 }).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${path}: ${WRITE_CAUSES[error.code ?? ''] ?? `it could not be written (${error.code})`}`)
  })
}
