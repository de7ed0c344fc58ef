/** Finds the project that a scene belongs to, and the project in a folder. */
import { readFile, realpath } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { extensionOf } from '../../../core/base/names.ts'
import { GODOT_SCENE_EXTENSIONS } from '../../../core/formats/extensions.ts'
import type { LevelEngine } from '../../../core/scene/model.ts'
import { kindOf } from '../files.ts'
import { foldersUpFrom } from '../locate.ts'
import { bundledArtOf } from '../mounts.ts'
import { projectsIn } from '../settings/find.ts'

export interface EngineProject {
  engine: LevelEngine
  /** Undefined for a scene that was copied out of its project. */
  root: string | undefined
  /** False where the root has no settings files, or as in a bundle only excerpts of them. */
  hasSettings: boolean
}

const MARKERS = { godot: 'project.godot', unity: 'ProjectSettings' }

/** Godot 3's is 4. Its scenes are not read, so its folder stands for its settings alone. */
const GODOT_CONFIG_VERSION = /^\W*config_version\s*=\s*(\d+)/m

export async function projectOf(scene: string): Promise<EngineProject> {
  const engine = GODOT_SCENE_EXTENSIONS.includes(extensionOf(scene)) ? 'godot' : 'unity'
  const bundled = bundledArtOf(scene)
  if (bundled) return { engine, root: bundled, hasSettings: false }
  const above = foldersUpFrom(dirname(scene))
  for (const root of above) if (await kindOf(join(root, MARKERS[engine]))) return { engine, root, hasSettings: true }
  const assets = engine === 'unity' ? above.filter((folder) => basename(folder) === 'Assets').at(-1) : undefined
  return { engine, root: assets && dirname(assets), hasSettings: false }
}

/** The scene's real path, where a link leads into a project from outside any. */
export async function followedIntoProject(scene: string): Promise<string> {
  if ((await projectOf(scene)).hasSettings) return scene
  const real = await realpath(scene).catch(() => scene)
  return (await projectOf(real)).hasSettings ? real : scene
}

/** The one Godot 4 or Unity project that a folder is or holds. Undefined for a settings folder, or any other. */
export async function projectIn(folder: string): Promise<(EngineProject & { root: string }) | undefined> {
  const projects = await projectsIn(folder)
  if (projects.length !== 1) return undefined
  const root = projects[0].folder
  if (await kindOf(join(root, MARKERS.unity))) return { engine: 'unity', root, hasSettings: true }
  const config = await readFile(join(root, MARKERS.godot), 'latin1').catch(() => '')
  return Number(GODOT_CONFIG_VERSION.exec(config)?.[1]) > 4 ? { engine: 'godot', root, hasSettings: true } : undefined
}
