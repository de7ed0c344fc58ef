/**
 * The library of presets. A change shows only once it is on disk. Each function rejects with a message for the user.
 */
import { signal } from '@preact/signals'
import { InputError } from '../../../core/base/errors.ts'
import { pathBeside } from '../../../core/base/names.ts'
import type { OpenedProject } from '../../../core/features/api/messages.ts'
import { BUNDLE_EXTENSION } from '../../../core/features/share/bundle.ts'
import { readShareText, withSettings } from '../../../core/features/share/text.ts'
import { presetFile, withPaths } from '../../../core/preset/file.ts'
import { fileStemOf, type LibraryEntry } from '../../../core/preset/library.ts'
import { parsePreset, type Preset } from '../../../core/preset/preset.ts'
import { get, post, postForBytes } from '../../api.ts'
import { knowsPaths, openDialog, reopen, saveFiles, type OpenOptions } from '../../client.ts'
import { open } from './opening.ts'
import { error, project, withChoices } from './session.ts'

export const isLibraryOpen = signal(false)
export const entries = signal<LibraryEntry[]>([])
/** The entries that can be restored, with the most recently deleted last. */
export const deleted = signal<LibraryEntry[]>([])

const MAX_STEM_LENGTH = 90

export async function loadLibrary(): Promise<void> {
  entries.value = await get('library')
}

async function change<Reply>(action: string, id?: string, body?: Preset): Promise<Reply> {
  const reply = await post<Reply>(`library/${action}${id === undefined ? '' : `?id=${encodeURIComponent(id)}`}`, body)
  await loadLibrary()
  return reply
}

export function currentPreset(): Preset | undefined {
  return project.value ? withChoices(project.value.preset) : undefined
}

function freeName(wanted: string, ownId?: string): string {
  const isTaken = (name: string): boolean => entries.peek().some((entry) => entry.id !== ownId && entry.name === name)
  let name = wanted.trim()
  for (let number = 2; isTaken(name); number++) name = `${wanted.trim().slice(0, MAX_STEM_LENGTH)} ${number}`
  return name
}

/** As a new entry, or in the place of `id`. A name that is taken gets a number. Resolves to the entry's id. */
export async function keep(preset: Preset, name: string, id?: string): Promise<string> {
  if (name.trim() === '') throw new InputError('Give the preset a name.')
  return change('keep', id, parsePreset({ ...preset, name: freeName(name, id) }))
}

export async function remove(entry: LibraryEntry): Promise<void> {
  await change('delete', entry.id)
  deleted.value = [...deleted.peek(), entry]
}

/** The old entry is deleted and not overwritten, so that it can be restored. */
export async function replace(entry: LibraryEntry, preset: Preset): Promise<string> {
  const id = await change<string>('keep', undefined, {
    ...preset,
    name: entry.name,
    description: entry.preset?.description,
  })
  await remove(entry)
  return id
}

export async function undoRemove(): Promise<string> {
  const { id } = deleted.peek().at(-1)!
  deleted.value = deleted.peek().slice(0, -1)
  await change('restore', id)
  return id
}

/** Resolves to whether it opened. The dialog covers the error banner, so a failure is cleared from there and thrown. */
async function show(start: (options: OpenOptions) => Promise<OpenedProject | null>): Promise<boolean> {
  const before = project.peek()
  error.value = null
  await open(start)
  const failure = error.peek()
  if (failure === null) return project.peek() !== before
  error.value = null
  throw new InputError(failure)
}

export function openPreset(preset: Preset): Promise<boolean> {
  return show((options) => reopen(preset, options))
}

/**
 * Opens a share text. It holds no art, so settings that were made with custom art are applied to the art that is open.
 */
export async function openText(text: string): Promise<boolean> {
  const shared = readShareText(text)
  const current = project.peek()
  const isForOpenArt = shared.art.length > 0 && current?.preset.scene === shared.preset.scene
  return show(async (options) =>
    withSettings(isForOpenArt ? { ...current, openedPreset: true } : await reopen(shared.preset, options), shared),
  )
}

/** Opens a file and keeps it. Resolves to its id, or to undefined if the user cancels. */
export async function importPreset(): Promise<string | undefined> {
  const isOpen = await show(async (options) => {
    const opened = await openDialog('files', options)
    if (opened && !opened.openedPreset) throw new InputError('That is no preset. Choose a .json or .shadowbench one.')
    return opened
  })
  const preset = project.peek()?.preset
  return isOpen && preset ? keep(preset, preset.name ?? 'Imported') : undefined
}

/** Resolves to where it went, or to null if the user cancels. */
export async function exportBundle(preset: Preset): Promise<string | null> {
  const stem = fileStemOf(preset.name)
  return saveFiles([{ name: `${stem}.${BUNDLE_EXTENSION}`, content: await postForBytes('library/pack', preset) }], stem)
}

export function exportJson(preset: Preset): Promise<string | null> {
  if (knowsPaths) return post('library/save-json', preset)
  // A browser does not say where a download goes, so the paths assume that it will be put beside the art.
  const stem = fileStemOf(preset.name)
  const beside = withPaths(preset, (path) => pathBeside(preset.inputs.at(0)?.path ?? '', path))
  return saveFiles([presetFile(`${stem}.preset.json`, beside)], stem)
}
