/** Writes the window's files where the user says. */
import { existsSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { InputError } from '../../core/base/errors.ts'
import { jsonFile, PRESET_SUFFIX, type OutputFile } from '../../core/base/output-file.ts'
import type { AssetRef } from '../../core/preset/asset.ts'
import type { Preset } from '../../core/preset/preset.ts'
import { checkOutputs, writeFiles } from '../disk/write.ts'
import { portablePath } from '../paths.ts'

/** The system's dialogs. A path is undefined if its dialog is cancelled. */
export interface SaveDialogs {
  /** The dialog itself asks for confirmation before it returns the path of an existing file. */
  file(suggestedName: string): Promise<string | undefined>
  folder(title: string): Promise<string | undefined>
  mayReplace(folder: string, names: string[]): Promise<boolean>
}

/** The parts of a relative path that stays inside its folder. */
export function partsOf(name: string): string[] {
  const parts = name.split(/[/\\]/)
  if (parts.some((part) => /^\.{0,2}$/.test(part))) throw new InputError(`${name}: this is no file name`)
  return parts
}

/**
 * Rebases the paths in preset files from the folder `from` to `to`. Paths to the other files being saved are already
 * correct.
 */
function withPresetsRebased(files: OutputFile[], from: string, to: string): OutputFile[] {
  const move = (ref: AssetRef): AssetRef => {
    if (ref.sha256 === undefined && files.some(({ name }) => name === ref.path)) return ref
    const path = portablePath(to, resolve(from, ref.path))
    if (isAbsolute(path)) throw new InputError(`${path}: a preset has to be saved on the same drive as its files`)
    return { ...ref, path }
  }
  return files.map((file) => {
    if (!file.name.endsWith(PRESET_SUFFIX)) return file
    const preset = JSON.parse(Buffer.from(file.content as Uint8Array).toString()) as Partial<Preset>
    const { inputs, dependencies, backdrop } = preset
    const moved = {
      inputs: inputs?.map(move),
      dependencies: dependencies?.map(move),
      backdrop: backdrop && move(backdrop),
    }
    return jsonFile(file.name, { ...preset, ...moved })
  })
}

/**
 * Several files get a folder of their own, named `suggestedName`. None of `inputs` is overwritten, whatever the user
 * answers. The paths in presets among them start at `from`. Resolves to the file or folder, or null on a cancel.
 */
export async function save(
  files: OutputFile[],
  suggestedName: string,
  dialogs: SaveDialogs,
  inputs: string[],
  from = '.',
): Promise<string | null> {
  for (const name of [suggestedName, ...files.map((file) => file.name)]) partsOf(name)
  if (files.length === 1) {
    const path = await dialogs.file(basename(files[0].name))
    if (!path) return null
    writeFiles(dirname(path), [{ ...files[0], name: basename(path) }], inputs, true)
    return path
  }
  const parent = await dialogs.folder(`Choose where the folder "${suggestedName}" goes`)
  if (!parent) return null
  const folder = join(parent, suggestedName)
  const taken = files.map(({ name }) => name).filter((name) => existsSync(join(folder, name)))
  checkOutputs(
    taken.map((name) => join(folder, name)),
    inputs,
    true,
  )
  if (taken.length > 0 && !(await dialogs.mayReplace(folder, taken))) return null
  writeFiles(folder, withPresetsRebased(files, from, folder), inputs, taken.length > 0)
  return folder
}
