/** Finds the files that a descriptor or a model names. URLs, shares and absolute paths are never followed. */
import { readdir } from 'node:fs/promises'
import { dirname, join, posix } from 'node:path'
import { oncePer } from '../../core/base/cache.ts'
import { InputError } from '../../core/base/errors.ts'
import { LIMITS } from '../../core/base/limits.ts'
import { baseName } from '../../core/base/names.ts'
import { byName, kindOf } from './files.ts'
import { leavesBundle } from './mounts.ts'

export const GODOT_ROOT = 'res://'

export function isRelative(named: string): boolean {
  return !/^([/\\]|[a-z][\w+.-]*:)/i.test(named)
}

/** `start`, and then each folder above it. */
export function foldersUpFrom(start: string): string[] {
  const folders: string[] = []
  for (let folder = start; folder !== folders.at(-1); folder = dirname(folder)) folders.push(folder)
  return folders
}

/** The folder that holds project.godot. Art copied out of its project has none, so then any folder above may do. */
export async function godotRoots(start: string): Promise<string[]> {
  const above = foldersUpFrom(start)
  for (const folder of above) if (await kindOf(join(folder, 'project.godot'))) return [folder]
  return above
}

/** Folds case and Unicode composition, which the file systems of Windows and macOS ignore. */
function folded(name: string): string {
  return name.normalize().toLowerCase()
}

/** A folder's entries by their folded names. If several fold to the same name, the first in sort order is kept. */
async function spellingsIn(folder: string): Promise<Map<string, string>> {
  const names = await readdir(folder).catch(() => [])
  return new Map(names.sort((a, b) => byName(b, a)).map((name) => [folded(name), name]))
}

/** Caches file system lookups for one import, since thousands of names may lead through one folder. */
export class Locator {
  private readonly kindOf = oncePer(kindOf)
  private readonly spellingsIn = oncePer(spellingsIn)
  private readonly godotRoots = oncePer(godotRoots)

  /**
   * Resolves the path `named` from the file `referrer`. Failing that, it looks for the base name beside `referrer`, as
   * when files were copied into one folder.
   */
  async locate(referrer: string, named: string): Promise<string | undefined> {
    if (named.length > LIMITS.pathCharacters) {
      throw new InputError(`it names a file by ${named.length} characters; the limit is ${LIMITS.pathCharacters}`)
    }
    const folder = dirname(referrer)
    const path = named.replaceAll('\\', '/')
    let tries: [string, string][] = isRelative(path) ? [[folder, path]] : []
    if (path.startsWith(GODOT_ROOT)) {
      tries = (await this.godotRoots(folder)).map((root) => [root, path.slice(GODOT_ROOT.length)])
    }
    for (const [root, relative] of [...tries, [folder, baseName(path)]]) {
      const found = await this.findIgnoringCase(root, relative)
      if (found && !leavesBundle(referrer, found)) return found
    }
    return undefined
  }

  private async findIgnoringCase(root: string, relative: string): Promise<string | undefined> {
    let path = root
    for (const part of posix.normalize(relative).split('/')) {
      const match = (await this.kindOf(join(path, part))) ? part : (await this.spellingsIn(path)).get(folded(part))
      if (match === undefined) return undefined
      path = join(path, match)
    }
    return (await this.kindOf(path)) === 'file' ? path : undefined
  }
}
