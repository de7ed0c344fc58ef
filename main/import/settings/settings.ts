/** Engine settings files and project folders, as quality tiers. */
import { createHash } from 'node:crypto'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { InputError, within } from '../../../core/base/errors.ts'
import type { Finding } from '../../../core/base/finding.ts'
import { LIMITS } from '../../../core/base/limits.ts'
import { extensionOf, someOf, uniqueNamer } from '../../../core/base/names.ts'
import { readGodotProject } from '../../../core/engines/godot/read-settings.ts'
import { checkTierCount, tierOf, type ReadTiers, type Tier } from '../../../core/engines/shared/tier.ts'
import { isGraphicsSettings, readUnityQuality } from '../../../core/engines/unity/read-quality.ts'
import { isUrpAsset, readUrpAsset } from '../../../core/engines/unity/read-urp.ts'
import { inLayerOrder, isUnrealConfig, readUnreal } from '../../../core/engines/unreal/read-settings.ts'
import { SETTINGS_EXTENSIONS } from '../../../core/formats/extensions.ts'
import type { EngineFile } from '../../../core/formats/settings/engine-file.ts'
import { kindOf, readInput } from '../files.ts'
import { GuidIndex, guidOf } from '../unity-guids.ts'
import { looseAssets, projectsIn } from './find.ts'

export type SettingsFormat = 'unity-quality' | 'unity-graphics' | 'unity-urp' | 'godot' | 'unreal'

export interface SettingsFile extends EngineFile {
  path: string
  sha256: string
  /** The raw bytes, so that a patch can keep the file's encoding. */
  bytes: Uint8Array
  format: SettingsFormat | null
}

export interface ImportedSettings {
  /** In the files' order, with names that differ. */
  tiers: Tier[]
  /** The name of the one that is marked `android`. Null where the files do not say. */
  androidTier: string | null
  findings: Finding[]
  /** Every file that a value came from, with its text. */
  files: SettingsFile[]
}

function formatOf(name: string, text: string): SettingsFormat | null {
  if (!isText({ text })) return null
  if (/^[ \t]*QualitySettings:/m.test(text)) return 'unity-quality'
  if (isGraphicsSettings(text)) return 'unity-graphics'
  if (isUrpAsset(text)) return 'unity-urp'
  if (extensionOf(name) === 'godot') return 'godot'
  return isUnrealConfig(text) ? 'unreal' : null
}

async function readText(path: string): Promise<SettingsFile> {
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js')
  const { name, bytes } = await readInput(path, LIMITS.settingsBytes)
  const text = legacyHookDecode(bytes)
  const sha256 = createHash('sha256').update(bytes).digest('hex')
  return { path, name, text, bytes, sha256, format: formatOf(name, text) }
}

export async function readSettingsFile(path: string): Promise<SettingsFile> {
  const file = await readText(path)
  if (/^<{7} /m.test(file.text)) throw new InputError(`${file.name}: the file has an unresolved merge conflict`)
  return file
}

function isText({ text }: Pick<SettingsFile, 'text'>): boolean {
  return !text.includes('\0') && text.trim() !== ''
}

function unknownFile(file: SettingsFile): InputError {
  return new InputError(`${file.name}: ${whyUnknown(file)}`)
}

function whyUnknown({ name, text }: SettingsFile): string {
  const isAsset = extensionOf(name) === 'asset'
  if (text.trim() === '') return 'the file is empty'
  if (text.includes('\0')) {
    return isAsset
      ? "the asset is binary; set Asset Serialization to Force Text in Unity's Editor settings"
      : 'this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8'
  }
  return isAsset
    ? 'this is neither QualitySettings.asset nor a URP asset, or it is cut off'
    : 'there are no Unreal device profiles, scalability levels or engine settings in it'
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

async function filesIn(folder: string): Promise<SettingsFile[]> {
  const projects = await projectsIn(folder)
  if (projects.length > 1) {
    const names = someOf(projects.map((project) => relative(folder, project.folder)))
    throw new InputError(`${basename(folder)}: the folder holds several projects (${names}); open one`)
  }
  const paths = [...(projects.at(0)?.files ?? []), ...(await urpAssetsIn(folder))]
  if (paths.length === 0) throw new InputError(`${basename(folder)}: no Unity, Godot or Unreal settings were found`)
  const files = await Promise.all(paths.map(readSettingsFile))
  // One of an Unreal project's layers may be empty, or have only sections of other kinds.
  const isLayer = ({ name, text }: SettingsFile): boolean =>
    extensionOf(name) === 'ini' && !text.includes('\0') && /^\s*(\[|$)/.test(text.replace(/^[ \t]*(;|#|\/\/).*/gm, ''))
  const hasSettings = files.some(isText)
  return files.map((file) => (hasSettings && isLayer(file) ? { ...file, format: 'unreal' } : file))
}

async function filesAt(path: string): Promise<SettingsFile[]> {
  const kind = await kindOf(path)
  if (kind === 'folder') return filesIn(path)
  return kind && extensionOf(path) === 'uproject' ? filesIn(dirname(path)) : [await readSettingsFile(path)]
}

/** Reads Unity's quality levels, and adds to `used` the graphics settings and URP assets that they need. */
async function unityTiers(file: SettingsFile, given: SettingsFile[], used: Set<SettingsFile>): Promise<ReadTiers> {
  const folder = dirname(file.path)
  const beside = join(folder, 'GraphicsSettings.asset')
  const graphics =
    given.find(({ format }) => format === 'unity-graphics') ??
    ((await kindOf(beside)) && (await readSettingsFile(beside)))
  if (graphics?.format === null) throw unknownFile(graphics)
  const { guids, tiers } = readUnityQuality(file, graphics)

  const assets = new Map<string, SettingsFile>()
  for (const asset of given) {
    const guid = guidOf(asset.path)
    if (guid && guids.includes(guid)) assets.set(guid, asset)
  }
  const wanted = basename(folder) === 'ProjectSettings' ? guids.filter((guid) => !assets.has(guid)) : []
  const index = GuidIndex.ofProject(dirname(folder))
  for (const guid of wanted) {
    const path = index.find(guid, ['asset'])
    if (path) assets.set(guid, await readSettingsFile(path))
  }
  const unreadable = [...assets.values()].find((asset) => !isText(asset))
  if (unreadable) throw unknownFile(unreadable)
  for (const each of [graphics, ...assets.values()]) if (each) used.add(each)
  return tiers(assets)
}

function urpTiers(file: SettingsFile): ReadTiers {
  const { name, settings, quality, findings } = readUrpAsset(file)
  return { tiers: [tierOf({ name, files: [file.name], settings }, quality)], findings }
}

export async function importSettings(paths: string[]): Promise<ImportedSettings> {
  const found = (await Promise.all(paths.map((path) => filesAt(resolve(path))))).flat()
  const given = [...new Map(found.map((file) => [file.path, file])).values()]
  const unknown = given.find(({ format }) => format === null)
  if (unknown) throw unknownFile(unknown)
  const ofFormat = (wanted: SettingsFormat): SettingsFile[] => given.filter(({ format }) => format === wanted)

  const followed = new Set<SettingsFile>()
  const parts: ReadTiers[] = []
  for (const file of ofFormat('unity-quality')) parts.push(await unityTiers(file, given, followed))
  parts.push(...ofFormat('unity-urp').flatMap((file) => (followed.has(file) ? [] : [urpTiers(file)])))
  parts.push(...ofFormat('godot').map(readGodotProject))
  const layers = inLayerOrder(ofFormat('unreal'))
  if (layers.length > 0) parts.push(readUnreal(layers))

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
