/** Engine settings files and project folders, as quality tiers. */
import { basename, dirname, relative, resolve } from 'node:path'
import { InputError, within } from '../../../core/base/errors.ts'
import type { Finding } from '../../../core/base/finding.ts'
import { extensionOf, someOf, uniqueNamer } from '../../../core/base/names.ts'
import { readGodotProject } from '../../../core/engines/godot/read-settings.ts'
import { checkTierCount, type ReadTiers, type Tier } from '../../../core/engines/shared/tier.ts'
import { inLayerOrder, readUnreal } from '../../../core/engines/unreal/read-settings.ts'
import { SETTINGS_EXTENSIONS } from '../../../core/formats/extensions.ts'
import { kindOf } from '../files.ts'
import { isText, readSettingsFile, readText, unknownFile, type SettingsFile, type SettingsFormat } from './file.ts'
import { looseAssets, projectsIn, unitySettingsIn, unrealVersionOf } from './find.ts'
import { unityTiers, urpTiers, type FollowedTiers } from './unity.ts'

export interface ImportedSettings {
  /** In the files' order, with names that differ. */
  tiers: Tier[]
  /** The name of the one that is marked `android`. Null where the files do not say. */
  androidTier: string | null
  findings: Finding[]
  /** Every file that a value came from, with its text. */
  files: SettingsFile[]
}

async function urpAssetsIn(folder: string): Promise<string[]> {
  const [paths, empty]: string[][] = [[], []]
  for (const path of await looseAssets(folder)) {
    // Other assets, such as terrains, can be large or binary, so a failure to read one is ignored.
    const file = await readText(path).catch(() => undefined)
    if (file?.format === 'unity-urp') paths.push(path)
    if (file?.text.trim() === '') empty.push(path)
  }
  // An empty asset may have been a tier, so it is included in order to be reported as an error.
  return paths.length > 0 ? [...paths, ...empty] : []
}

/** A settings file, by its extension, or a folder that holds a project or URP assets and is not a folder of art. */
export async function isSettings(path: string): Promise<boolean> {
  if ((await kindOf(path)) !== 'folder') return SETTINGS_EXTENSIONS.includes(extensionOf(path))
  return (await projectsIn(path)).length > 0 || (await urpAssetsIn(path)).length > 0
}

/** What a path that was opened holds. */
interface Opened {
  files: SettingsFile[]
  /** The ProjectSettings folder of a Unity project that has no QualitySettings.asset. */
  withoutLevels?: string
}

async function filesIn(folder: string): Promise<Opened> {
  const projects = await projectsIn(folder)
  if (projects.length > 1) {
    const names = someOf(projects.map((project) => relative(folder, project.folder)))
    throw new InputError(`${basename(folder)}: the folder holds several projects (${names}); open one`)
  }
  const paths = [...(projects.at(0)?.files ?? []), ...(await urpAssetsIn(folder))]
  const withoutLevels = paths.length === 0 ? await unitySettingsIn(folder) : undefined
  if (withoutLevels) return { files: [], withoutLevels }
  if (paths.length === 0) throw new InputError(`${basename(folder)}: no Unity, Godot or Unreal settings were found`)
  const files = await Promise.all(paths.map(readSettingsFile))
  // One of an Unreal project's layers may be empty, or have only sections of other kinds.
  const isLayer = ({ name, text }: SettingsFile): boolean =>
    extensionOf(name) === 'ini' && !text.includes('\0') && /^\s*(\[|$)/.test(text.replace(/^[ \t]*(;|#|\/\/).*/gm, ''))
  const hasSettings = files.some(isText)
  return { files: files.map((file) => (hasSettings && isLayer(file) ? { ...file, format: 'unreal' } : file)) }
}

async function filesAt(path: string): Promise<Opened> {
  const kind = await kindOf(path)
  if (kind === 'folder') return filesIn(path)
  return kind && extensionOf(path) === 'uproject' ? filesIn(dirname(path)) : { files: [await readSettingsFile(path)] }
}

export async function importSettings(paths: string[]): Promise<ImportedSettings> {
  const opened = await Promise.all(paths.map((path) => filesAt(resolve(path))))
  const found = opened.flatMap(({ files }) => files)
  const given = [...new Map(found.map((file) => [file.path, file])).values()]
  const unknown = given.find(({ format }) => format === null)
  if (unknown) throw unknownFile(unknown)
  const ofFormat = (wanted: SettingsFormat): SettingsFile[] => given.filter(({ format }) => format === wanted)

  const projects: FollowedTiers[] = []
  for (const file of ofFormat('unity-quality')) projects.push(await unityTiers(dirname(file.path), file, given))
  for (const { withoutLevels } of opened)
    if (withoutLevels) projects.push(await unityTiers(withoutLevels, undefined, given))
  const followed = new Set(projects.flatMap(({ files }) => files))
  const parts: ReadTiers[] = [...projects]
  parts.push(...ofFormat('unity-urp').flatMap((file) => (followed.has(file) ? [] : [urpTiers(file, given)])))
  parts.push(...ofFormat('godot').map(readGodotProject))
  const layers = inLayerOrder(ofFormat('unreal'))
  if (layers.length > 0) parts.push(readUnreal(layers, await unrealVersionOf(layers[0].path)))

  const all = parts.flatMap((part) => part.tiers)
  const subject = basename(paths[0])
  if (all.length === 0) throw new InputError(`${subject}: it holds no tiers; open it with QualitySettings.asset`)
  within(subject, () => checkTierCount(all.length))
  const android = all.find((tier) => tier.android)
  const unique = uniqueNamer()
  const tiers = all.map((tier) => ({ ...tier, name: unique(tier.name), android: tier === android }))
  return {
    tiers,
    androidTier: tiers.find((tier) => tier.android)?.name ?? null,
    findings: parts.flatMap((part) => part.findings),
    files: [...new Set([...given, ...followed])],
  }
}
