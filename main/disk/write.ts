/**
 * Atomic writes for all of the user's files. They are synchronous, so no signal handler runs between two steps and they
 * work while the process exits. The `atomically` package is not safe enough: it makes one `write` call, which a full
 * disk cuts short without an error, and then replaces the old file with the truncated one.
 */
import { chmodSync, closeSync, existsSync, fsyncSync, lstatSync, mkdirSync, openSync } from 'node:fs'
import { realpathSync, renameSync, rmdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { InputError } from '../../core/base/errors.ts'
import { fileBytes } from '../../core/base/file-bytes.ts'
import type { OutputFile } from '../../core/base/output-file.ts'
import { discard, sweep, temporaryName } from './leftovers.ts'

export type Write = [path: string, content: string | Uint8Array]

const CAUSES: Record<string, string> = {
  EACCES: 'there is no permission to write there',
  EPERM: 'there is no permission to write there',
  EBUSY: 'another program has locked it',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is used up',
  EFBIG: 'the file is larger than is allowed there',
  EISDIR: 'this is a folder',
  ENOTDIR: 'a part of the path is a file, not a folder',
  ENAMETOOLONG: 'the name is too long',
}

const IN_BUNDLE = /(?<=\.shadowbench)[/\\].*/is

/** On Windows a virus scanner holds a new file for a moment. */
const LOCK_WAIT_MS = process.platform === 'win32' ? 1000 : 0

export function writeFailure(place: string, error: unknown): unknown {
  const { code } = error as NodeJS.ErrnoException
  return code ? new InputError(`${place}: ${CAUSES[code] ?? `it could not be written (${code})`}`) : error
}

/** Runs `work`, and turns a file system error into an InputError that names `place` and the cause. */
export function writingTo<Value>(place: string, work: () => Value): Value {
  try {
    return work()
  } catch (error) {
    throw writeFailure(place, error)
  }
}

function realPathOf(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return resolve(path)
  }
}

/** Resolves a symbolic link, so that the link is kept and its target is replaced. */
function targetOf(path: string): string {
  return existsSync(path) && lstatSync(path).isSymbolicLink() ? realPathOf(path) : resolve(path)
}

function existingFolderAbove(path: string): string {
  const folder = dirname(path)
  return existsSync(folder) || folder === path ? folder : existingFolderAbove(folder)
}

function writeAndSync(path: string, content: Write[1]): void {
  const file = openSync(path, 'wx')
  try {
    writeFileSync(file, content)
    fsyncSync(file)
  } finally {
    closeSync(file)
  }
}

function replace(from: string, to: string, untilMs = Date.now() + LOCK_WAIT_MS): void {
  try {
    renameSync(from, to)
  } catch (error) {
    if (Date.now() >= untilMs) throw error
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50)
    replace(from, to, untilMs)
  }
}

/**
 * Replaces no old file until all the new ones are on disk, so that a failed write cannot leave an atlas descriptor and
 * its pages mismatched.
 */
export function writeAll(writes: Write[]): void {
  const staged: { path: string; target: string; draft: string }[] = []
  const madeFolders: string[] = []
  const makeFolder = (folder: string): void => {
    if (existsSync(folder) || folder === dirname(folder)) return
    makeFolder(dirname(folder))
    try {
      // Not `recursive`, with which Node reports a full or read-only disk as ENOENT.
      mkdirSync(folder)
      madeFolders.unshift(folder)
    } catch (error) {
      if (!existsSync(folder)) throw error
    }
  }
  try {
    for (const folder of new Set(writes.map(([path]) => dirname(targetOf(path))))) sweep(folder)
    for (const [path, content] of writes) {
      writingTo(path, () => {
        const target = targetOf(path)
        const draft = join(dirname(target), temporaryName())
        makeFolder(dirname(target))
        staged.push({ path, target, draft })
        writeAndSync(draft, content)
        const old = statSync(target, { throwIfNoEntry: false })
        if (old && old.mode !== statSync(draft).mode) chmodSync(draft, old.mode)
      })
    }
    for (const { path, target, draft } of staged) writingTo(path, () => replace(draft, target))
  } catch (error) {
    for (const { draft } of staged) discard(draft)
    try {
      for (const folder of madeFolders) rmdirSync(folder)
    } catch {
      // Something else has been put in it.
    }
    throw error
  }
}

export function writeOutput(...write: Write): void {
  writeAll([write])
}

/**
 * Writes a test file, since permission bits reveal neither a full disk nor a network share's rules, and do not apply to
 * root.
 */
function tryWriting(folder: string): void {
  sweep(folder)
  const probe = join(folder, temporaryName())
  try {
    // Some file systems keep a smaller file in its folder's entry, even when they are full.
    writeFileSync(probe, new Uint8Array(4096), { flag: 'wx' })
  } finally {
    discard(probe)
  }
}

/** Throws if any of the paths could not or may not be written. Call it before the slow work. */
export function checkOutputs(paths: string[], inputs: string[], force: boolean): void {
  // Art in a bundle is named as if the bundle were a folder.
  const protectedPaths = new Set(inputs.flatMap((path) => [path, path.replace(IN_BUNDLE, '')]).map(realPathOf))
  const tried = new Set<string>()
  for (const path of paths) {
    const stats = writingTo(path, () => statSync(path, { throwIfNoEntry: false }))
    if (stats && protectedPaths.has(realPathOf(path)))
      throw new InputError(`${path}: this is an input, and is never overwritten`)
    if (stats && !stats.isFile())
      throw new InputError(`${path}: this is ${stats.isDirectory() ? 'a folder' : 'not an ordinary file'}`)
    if (stats && !force) throw new InputError(`${path}: the file exists; add --force to replace it`)
    const folder = existingFolderAbove(targetOf(path))
    if (!tried.has(folder)) writingTo(path, () => tryWriting(folder))
    tried.add(folder)
  }
}

/** Like `checkOutputs`, for a folder whose files are not known yet. */
export function checkFolder(folder: string): void {
  if (folder === '') throw new InputError('--out: expected a folder')
  writingTo(folder, () => tryWriting(existingFolderAbove(resolve(folder, 'file'))))
}

/** Writes all of the files or none, and returns their paths. */
export function writeFiles(folder: string, files: OutputFile[], inputs: string[], force: boolean): string[] {
  const paths = files.map(({ name }) => join(folder, name))
  checkOutputs(paths, inputs, force)
  writeAll(files.map((file, index) => [paths[index], fileBytes(file)]))
  return paths
}
