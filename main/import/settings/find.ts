/** Finding an engine's settings files in a project, without walking the folders that the engine generates. */
import type { Dirent } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { extensionOf } from '../../../core/base/names.ts'
import { IMAGE_EXTENSIONS } from '../../../core/formats/extensions.ts'
import { byName, kindOf } from '../files.ts'

const GENERATED =
  /^(\..*|.*~|Library|Temp|Logs|obj|Builds?|Intermediate|Saved|Binaries|DerivedDataCache|node_modules)$/i
const QUALITY_FILE = /^QualitySettings\.asset$/i
const UNREAL_FILE = /^(Base|Default|Android)(Engine|Scalability|DeviceProfiles)\.ini$/i
/** How far below the folder that is opened a project may lie, as in a repository's `client/Game`. */
const MAX_DEPTH = 2

async function entriesOf(folder: string): Promise<Dirent[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => [])
  return entries.sort((a, b) => byName(a.name, b.name))
}

async function filesLike(pattern: RegExp, ...parts: string[]): Promise<string[]> {
  const entries = await entriesOf(join(...parts))
  return entries
    .filter((entry) => !entry.isDirectory() && pattern.test(entry.name))
    .map(({ name }) => join(...parts, name))
}

/** The settings files of a project, given its root or its settings folder. */
async function projectFiles(folder: string): Promise<string[]> {
  const found = await Promise.all([
    filesLike(QUALITY_FILE, folder, 'ProjectSettings'),
    filesLike(QUALITY_FILE, folder),
    filesLike(/^project\.godot$/i, folder),
    ...['.', 'Android', 'Config', 'Config/Android', 'Platforms/Android/Config'].map((part) =>
      filesLike(UNREAL_FILE, folder, part),
    ),
  ])
  return found.flat()
}

/** The settings files of each project in the folder. If images are found first, it is a folder of art and has none. */
export async function projectsIn(root: string): Promise<{ folder: string; files: string[] }[]> {
  let folders = [root]
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    const projects = []
    const below: string[] = []
    for (const folder of folders) {
      const files = await projectFiles(folder)
      if (files.length > 0) {
        projects.push({ folder, files })
        continue
      }
      for (const entry of await entriesOf(folder)) {
        if (IMAGE_EXTENSIONS.includes(extensionOf(entry.name))) return []
        if (entry.isDirectory() && !GENERATED.test(entry.name)) below.push(join(folder, entry.name))
      }
    }
    if (projects.length > 0) return projects
    folders = below
  }
  return []
}

/** The major version of Unreal that the project of a file in Config is for. A build from source has none. */
export async function unrealVersionOf(configFile: string): Promise<number | undefined> {
  const [project] = await filesLike(/\.uproject$/i, dirname(dirname(configFile)))
  const text = project ? await readFile(project, 'latin1').catch(() => '') : ''
  return Number(/"EngineAssociation"\s*:\s*"(\d)\./.exec(text)?.[1]) || undefined
}

/** In any case of its name. */
export async function assetNamed(folder: string, name: string): Promise<string | undefined> {
  const files = await filesLike(/\.asset$/i, folder)
  return files.find((path) => basename(path).toLowerCase() === name.toLowerCase())
}

/** Where a Unity project keeps its settings, whether or not any are there. Undefined if the folder is not its root. */
export async function unitySettingsIn(root: string): Promise<string | undefined> {
  const folder = join(root, 'ProjectSettings')
  return (await kindOf(folder)) === 'folder' ? folder : undefined
}

/** The `.asset` files of a folder that holds no images. */
export async function looseAssets(folder: string): Promise<string[]> {
  const files = await filesLike(/./, folder)
  const hasArt = files.some((path) => IMAGE_EXTENSIONS.includes(extensionOf(path)))
  return hasArt ? [] : files.filter((path) => extensionOf(path) === 'asset')
}
