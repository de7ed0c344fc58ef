/** Reading files and folders, with failures put in the user's terms. */
import { createHash } from 'node:crypto'
import { readFileSync, realpathSync, statSync } from 'node:fs'
import { readdir, readFile, stat } from 'node:fs/promises'
import { basename, dirname, join, relative } from 'node:path'
import { InputError } from '../../core/base/errors.ts'
import { LIMITS } from '../../core/base/limits.ts'
import { MIB } from '../../core/base/units.ts'
import { noteRead } from './stable-read.ts'

export interface InputFile {
  path: string
  /** The real path, which is the same however the file was named. */
  id: string
  name: string
  bytes: Buffer
}

export interface HashedFile {
  path: string
  sha256: string
  /** As in a preset's reference. */
  isArt?: true
}

export function hashed({ path, bytes }: InputFile): HashedFile {
  return { path, sha256: createHash('sha256').update(bytes).digest('hex') }
}

/** Files up to this size are read synchronously. For thousands of them, the thread pool takes as long as decoding. */
const SMALL_FILE_BYTES = 2 ** 18
const MESSAGE_CHARACTERS = 600
const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EACCES: 'there is no permission to read it',
  EPERM: 'there is no permission to read it',
  EBUSY: 'another program has locked it',
}

function systemCauseOf(error: unknown): string | undefined {
  return SYSTEM_CAUSES[(error as NodeJS.ErrnoException | undefined)?.code ?? '']
}

/** A message may quote a name from the file, which can be of any length. Its start and its end tell the cause. */
function shortened(message: string): string {
  const half = MESSAGE_CHARACTERS / 2
  return message.length > MESSAGE_CHARACTERS ? `${message.slice(0, half)}…${message.slice(-half)}` : message
}

/** Runs `work` and prefixes any error with the file's name. A library's own message is replaced by `fallback`. */
export async function withErrorContext<T>(name: string, fallback: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work()
  } catch (error) {
    if (error instanceof InputError) {
      error.message = shortened(error.message.startsWith(`${name}: `) ? error.message : `${name}: ${error.message}`)
      throw error
    }
    throw new InputError(`${name}: ${systemCauseOf(error) ?? fallback}`, { cause: error })
  }
}

export class TooLarge extends InputError {}

export function checkBytes(size: number, limit: number): void {
  const mib = (bytes: number): string => `${Math.ceil(bytes / MIB)} MiB`
  if (size > limit) throw new TooLarge(`the input comes to ${mib(size)}; the limit is ${mib(limit)}`)
}

export function readInput(path: string, maxBytes: number): Promise<InputFile> {
  const name = basename(path)
  return withErrorContext(name, 'the file could not be read', async () => {
    const stats = statSync(path)
    // A pipe or a device might never end.
    if (!stats.isFile()) throw new InputError('this is not an ordinary file')
    noteRead(path, stats)
    checkBytes(stats.size, maxBytes)
    const bytes = stats.size > SMALL_FILE_BYTES ? await readFile(path) : readFileSync(path)
    if (bytes.subarray(0, 40).includes('version https://git-lfs')) {
      throw new InputError('this is a Git LFS pointer, not the file itself; run git lfs pull')
    }
    return { path, id: realpathSync.native(path), name, bytes }
  })
}

/** The paths that are neither one of `files` nor a folder that contains one. */
export function unusedAmong(paths: string[], files: HashedFile[]): string[] {
  const used = new Set<string>()
  for (let { path } of files) for (; !used.has(path); path = dirname(path)) used.add(path)
  return paths.filter((path) => !used.has(path))
}

export async function kindOf(path: string): Promise<'file' | 'folder' | undefined> {
  const stats = await stat(path).catch(() => undefined)
  return stats && (stats.isDirectory() ? 'folder' : 'file')
}

const collator = new Intl.Collator('en', { numeric: true })

/** Natural sort order (walk2 before walk10), whatever the user's locale or the file system's order. */
export function byName(a: string, b: string): number {
  return collator.compare(a, b) || Number(a > b) - Number(a < b)
}

/**
 * The files in a folder and those below it, without hidden ones. Links to folders are not followed. A subfolder that
 * cannot be read is passed over, and its path and the cause are added to `unreadable`.
 */
export function filesUnder(root: string, unreadable: string[] = []): Promise<string[]> {
  return withErrorContext(basename(root), 'the folder could not be read', async () => {
    const [files, folders]: string[][] = [[], [root]]
    for (const folder of folders) {
      const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
        if (folder === root) throw error
        unreadable.push(`${relative(root, folder)}: ${systemCauseOf(error) ?? 'the folder could not be read'}`)
        return []
      })
      for (const entry of entries) {
        if (!entry.name.startsWith('.')) (entry.isDirectory() ? folders : files).push(join(folder, entry.name))
      }
      if (files.length + folders.length > LIMITS.folderEntries) {
        throw new InputError(`the folder holds more than ${LIMITS.folderEntries} files; open the one with the art`)
      }
    }
    return files
  })
}
