/** Sorts what the user named into a preset, a level, a model, engine settings and art. */
import { basename, dirname, relative, resolve } from 'node:path'
import { InputError } from '../../core/base/errors.ts'
import type { Finding } from '../../core/base/finding.ts'
import { LIMITS } from '../../core/base/limits.ts'
import { extensionOf, someOf } from '../../core/base/names.ts'
import { BUNDLE_EXTENSION, bundlePreset, MAX_BUNDLE_BYTES } from '../../core/features/share/bundle.ts'
import { isShareText, readShareText, type SharedSettings } from '../../core/features/share/text.ts'
import { IMAGE_EXTENSIONS, LEVEL_EXTENSIONS, MODEL_EXTENSIONS } from '../../core/formats/extensions.ts'
import { builtInPreset, isBuiltIn, type BuiltInName } from '../../core/preset/built-in.ts'
import { looksLikePreset, readPreset } from '../../core/preset/file.ts'
import { parsePreset, type Preset } from '../../core/preset/preset.ts'
import { isRun, parseRun } from '../../core/run/schema.ts'
import { withFoldersFound } from '../masked-paths.ts'
import { withErrorContext, byName, filesUnder, kindOf, readInput } from './files.ts'
import { isReportPage, readRunFile } from './run-file.ts'
import { isSettings } from './settings/settings.ts'

export interface PresetSource {
  preset: Preset
  /** What its paths are relative to. */
  folder: string
  builtIn?: BuiltInName
  shared?: SharedSettings
}

/** The inputs by kind, as absolute paths. */
export interface Inputs {
  source?: PresetSource
  /** A Godot or Unity scene that was named. */
  level?: string
  /** There are several only for the garden, where they are a plant's growth stages. */
  models: string[]
  settings: string[]
  /** Art, or else the files that came along with the model. */
  others: string[]
  findings: Finding[]
}

/** 3D files that people may well try, and that are not read. */
const OTHER_MODELS = ['blend', 'max', 'ma', 'mb', 'c4d', 'dae', '3ds', 'stl', 'ply', 'usd', 'usda', 'usdc', 'usdz']
const UNREAL_SCENES = ['umap', 'uasset']

/** A preset file or a run record. Undefined for any other file, which may be art. */
async function readPresetFile(path: string): Promise<PresetSource | undefined> {
  if (isReportPage(path)) return { preset: (await readRunFile(path)).preset, folder: dirname(path) }
  if (extensionOf(path) !== 'json' || (await kindOf(path)) !== 'file') return undefined
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js')
  const text = legacyHookDecode((await readInput(path, LIMITS.descriptorBytes)).bytes)
  if (!looksLikePreset(text)) return undefined
  const parse = (document: unknown): Preset => (isRun(document) ? parseRun(document).preset : parsePreset(document))
  const preset = await withErrorContext(basename(path), 'the preset is malformed', () => readPreset(text, parse))
  return { preset, folder: dirname(path) }
}

async function readSource(input: string, folder: string): Promise<PresetSource | undefined> {
  if (isBuiltIn(input)) return { preset: builtInPreset(input), folder, builtIn: input }
  if (isShareText(input)) {
    const shared = readShareText(input)
    return { preset: shared.preset, folder, shared }
  }
  const path = resolve(folder, input)
  if (extensionOf(path) !== BUNDLE_EXTENSION) {
    const source = await readPresetFile(path)
    return source && { ...source, preset: withFoldersFound(source.preset, source.folder) }
  }
  const { bytes, name } = await readInput(path, MAX_BUNDLE_BYTES)
  return { preset: await withErrorContext(name, 'it could not be read', () => bundlePreset(bytes)), folder: path }
}

/** Rejoins a share text that the shell split into several arguments because it was pasted without quotes. */
async function withTextsJoined(inputs: string[], folder: string): Promise<string[]> {
  const joined: string[] = []
  for (const input of inputs) {
    const isPiece = isShareText(joined.at(-1) ?? '') && /^[A-Z2-7]+$/.test(input)
    if (isPiece && !(await kindOf(resolve(folder, input)))) joined[joined.length - 1] += input
    else joined.push(input)
  }
  return joined
}

export function isModel(path: string): boolean {
  return MODEL_EXTENSIONS.includes(extensionOf(path))
}

export function isLevel(path: string): boolean {
  return LEVEL_EXTENSIONS.includes(extensionOf(path))
}

/** The models among the files, in the order given, or else those in the folders, by name. */
async function modelsAmong(paths: string[], folder: string, several: boolean): Promise<string[]> {
  const [named, inFolders]: string[][] = [[], []]
  const folders: string[] = []
  for (const path of paths) {
    if ((await kindOf(path)) === 'folder') folders.push(path)
    else if (isModel(path)) named.push(path)
  }
  if (named.length === 0) for (const each of folders) inFolders.push(...(await filesUnder(each)))
  const models = [...new Set([...named, ...inFolders.filter(isModel).sort(byName)])]
  const scenes = inFolders.filter(isLevel).sort(byName)
  const hasImages = inFolders.some((path) => IMAGE_EXTENSIONS.includes(extensionOf(path)))
  if (scenes.length > 0 && !several && (models.length > 1 || (models.length === 0 && !hasImages))) {
    const names = someOf(scenes.map((path) => relative(folder, path)))
    throw new InputError(
      `${names}: open one of these scenes, or the folder with their project.godot or ProjectSettings`,
    )
  }
  if (models.length > 1 && !several) {
    const names = someOf(
      models.sort(byName).map((path) => (named.length > 0 ? basename(path) : relative(folder, path))),
    )
    throw new InputError(`${names}: one model is opened at a time; pick one, or export them as one scene`)
  }
  const unread = paths.find((path) => [...OTHER_MODELS, ...UNREAL_SCENES].includes(extensionOf(path)))
  if (models.length === 0 && unread !== undefined && !folders.includes(unread)) {
    throw new InputError(`${basename(unread)}: this format is not read; export the scene as glTF, GLB, FBX or OBJ`)
  }
  return models
}

export async function sortInputs(inputs: string[], folder: string, preset?: Preset): Promise<Inputs> {
  const sources: PresetSource[] = preset ? [{ preset, folder }] : []
  const { settings, others, findings }: Omit<Inputs, 'models'> = { settings: [], others: [], findings: [] }
  for (const input of await withTextsJoined(inputs, folder)) {
    const path = resolve(folder, input)
    const source = await readSource(input, folder)
    if (source) sources.push(source)
    else if (await isSettings(path)) settings.push(path)
    else others.push(path)
    if (source?.builtIn && (await kindOf(path))) {
      findings.push({
        code: 'built-in-name',
        severity: 'info',
        subject: input,
        message: `"${input}" is the built-in scene, not the file or folder of that name.`,
        fix: { text: `Write ./${input} for yours.` },
      })
    }
  }
  if (sources.length > 1) throw new InputError(`${inputs.join(', ')}: only one preset or built-in scene can be opened`)
  const [source] = sources as (PresetSource | undefined)[]
  const levels = [...new Set(others.filter(isLevel))]
  if (levels.length > 1) {
    throw new InputError(`${someOf(levels.map((path) => basename(path)))}: one level is opened at a time; pick one`)
  }
  if (levels.length > 0) {
    return { source, level: levels[0], models: [], settings, others: others.filter((path) => !isLevel(path)), findings }
  }
  // With a sprite preset, a folder is taken as art even if it also holds models.
  const candidates = source?.preset.scene === 'sprites' ? others.filter(isModel) : others
  const models = await modelsAmong(candidates, folder, source?.preset.scene === 'garden')
  return { source, models, settings, others: others.filter((path) => !models.includes(path)), findings }
}
