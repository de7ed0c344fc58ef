/**
 * The user's presets. Each is a file, so that two windows cannot overwrite each other and corruption loses only one.
 */
import { createHash, randomUUID } from 'node:crypto'
import { existsSync, readdirSync, renameSync, statSync, utimesSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { InputError, messageOf } from '../../core/base/errors.ts'
import { LIMITS } from '../../core/base/limits.ts'
import { BUNDLE_EXTENSION, bundlePreset } from '../../core/features/share/bundle.ts'
import { presetText, readPreset, refsOf } from '../../core/preset/file.ts'
import type { LibraryEntry } from '../../core/preset/library.ts'
import type { Preset } from '../../core/preset/preset.ts'
import { discard } from '../disk/leftovers.ts'
import { writeOutput, writingTo } from '../disk/write.ts'
import { byName, readInput } from '../import/files.ts'
import { bundleOf } from '../import/mounts.ts'
import { isInside, rebased } from '../paths.ts'
import { dataFolder, storedText } from './folder.ts'
import { packPreset } from './presets-pack.ts'

const DELETED = '.deleted'
const KEEP_DELETED_MS = 30 * 24 * 3600_000

function filesIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []
  return entries.filter((entry) => !entry.isDirectory()).map(({ name }) => join(folder, name))
}

/** Searches the raw text, so that the art of a preset that no longer parses is kept too. */
function isNamedIn(texts: string[], path: string): boolean {
  return texts.some((text) => text.includes(basename(path)))
}

export class PresetStore {
  /** The paths of presets that are handed out are relative to `workFolder`. */
  constructor(
    private readonly workFolder: string,
    private readonly folder = join(dataFolder(), 'presets'),
  ) {}

  async list(): Promise<LibraryEntry[]> {
    const names = await readdir(this.folder).catch(({ code }: NodeJS.ErrnoException) => {
      if (code === 'ENOENT') return []
      throw new InputError(`${this.folder}: your presets could not be read (${code})`)
    })
    const entries: LibraryEntry[] = []
    for (const name of names.filter((each) => each.endsWith('.json'))) entries.push(await this.read(name.slice(0, -5)))
    return entries.sort((a, b) => byName(a.name, b.name))
  }

  /**
   * Saves the preset, under a new id unless one is given. Art is referenced where it lies, but art in an outside bundle
   * or in `scratchFolder` might not last, and is copied.
   */
  async keep(preset: Preset, id: string = randomUUID(), scratchFolder?: string): Promise<string> {
    const from = scratchFolder ?? this.workFolder
    const bundles = await Promise.all(refsOf(preset).map(({ path }) => bundleOf(resolve(from, path))))
    const isTemporary =
      scratchFolder !== undefined || bundles.some((bundle) => bundle && !isInside(this.folder, bundle))
    const kept = isTemporary ? await this.withOwnArt(preset, from) : rebased(preset, from, this.folder)
    writeOutput(this.pathOf(id), presetText(kept))
    return id
  }

  /** Renames the file so that `restore` can undo it, and sets its modification time, from which `purge` counts. */
  remove(id: string): void {
    const path = this.pathOf(id)
    writingTo(path, () => {
      utimesSync(path, new Date(), new Date())
      renameSync(path, path + DELETED)
    })
  }

  restore(id: string): void {
    const path = this.pathOf(id)
    writingTo(path, () => renameSync(path + DELETED, path))
  }

  /** Removes what was deleted long ago, and the copies of art that no preset, run or session names any more. */
  purge(): void {
    const textsIn = (folder: string): string[] =>
      filesIn(folder)
        .filter((path) => /\.json(\.deleted)?$/.test(path))
        .map(storedText)
    const isOld = (path: string): boolean => Date.now() - statSync(path).mtimeMs > KEEP_DELETED_MS
    const expired = filesIn(this.folder).filter((path) => path.endsWith(DELETED) && isOld(path))
    const theirs = expired.map(storedText)
    const copies = filesIn(join(this.folder, 'art')).filter((path) => isNamedIn(theirs, path))
    expired.forEach(discard)
    if (copies.length === 0) return
    const data = dirname(this.folder)
    const others = [this.folder, data, join(data, 'runs')].flatMap(textsIn)
    copies.filter((path) => !isNamedIn(others, path)).forEach(discard)
  }

  private pathOf(id: string): string {
    if (/[/\\:\p{Cc}]/u.test(id)) throw new InputError(`"${id}" is no preset of yours`)
    return join(this.folder, `${id}.json`)
  }

  private async withOwnArt(preset: Preset, from: string): Promise<Preset> {
    const zip = await packPreset(preset, from)
    const packed = bundlePreset(zip)
    // Named by the art alone, so that many presets share one copy.
    const hash = createHash('sha256')
      .update(JSON.stringify(refsOf(packed)))
      .digest('hex')
    const path = join(this.folder, 'art', `${hash.slice(0, 32)}.${BUNDLE_EXTENSION}`)
    writeOutput(path, zip)
    return rebased(packed, path, this.folder)
  }

  private async read(id: string): Promise<LibraryEntry> {
    try {
      const { bytes } = await readInput(this.pathOf(id), LIMITS.descriptorBytes)
      const preset = rebased(readPreset(new TextDecoder().decode(bytes)), this.folder, this.workFolder)
      return { id, name: preset.name ?? id, preset }
    } catch (error) {
      return { id, name: id, preset: null, damage: `${join(this.folder, id)}.json: ${messageOf(error)}` }
    }
  }
}
