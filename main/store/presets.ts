/** The user's own presets: a file each, so that two windows cannot undo each other and damage costs only one. */
import { createHash, randomUUID } from 'node:crypto'
import { readdir, rename } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { InputError, messageOf } from '../../core/errors.ts'
import { LIMITS } from '../../core/formats/limits.ts'
import { presetText, readPreset, refsOf } from '../../core/preset/file.ts'
import type { LibraryEntry } from '../../core/preset/library.ts'
import type { Preset } from '../../core/preset/preset.ts'
import { BUNDLE_EXTENSION, bundlePreset } from '../../core/share/bundle.ts'
import { writeOutput } from '../cli/output.ts'
import { blaming, byName, readInput } from '../import/files.ts'
import { bundleOf, isInside } from '../import/mounts.ts'
import { rebased } from '../paths.ts'
import { dataFolder } from './folder.ts'
import { packPreset } from './presets-pack.ts'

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
   * Under a new id, unless one is given. Art stays where it is and is followed, but what came in a bundle or lies in a
   * `scratchFolder` would not last, and is copied.
   */
  async keep(preset: Preset, id: string = randomUUID(), scratchFolder?: string): Promise<string> {
    const from = scratchFolder ?? this.workFolder
    const bundles = await Promise.all(refsOf(preset).map(({ path }) => bundleOf(resolve(from, path))))
    const isPassing = scratchFolder !== undefined || bundles.some((bundle) => bundle && !isInside(this.folder, bundle))
    const kept = isPassing ? await this.withOwnArt(preset, from) : rebased(preset, from, this.folder)
    await writeOutput(this.pathOf(id), presetText(kept))
    return id
  }

  /** The file is only set aside, for `restore`. */
  remove(id: string): Promise<void> {
    return blaming('the preset', 'it could not be deleted', () => rename(this.pathOf(id), `${this.pathOf(id)}.deleted`))
  }

  restore(id: string): Promise<void> {
    return blaming('the preset', 'it could not be restored', () =>
      rename(`${this.pathOf(id)}.deleted`, this.pathOf(id)),
    )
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
    await writeOutput(path, zip)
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
