/** The model files of a Unity project, each imported once as its `.meta` file says. */
import { basename } from 'node:path'
import type { XXHashAPI } from 'xxhash-wasm'
import { oncePer } from '../../../../core/base/cache.ts'
import { InputError } from '../../../../core/base/errors.ts'
import { extensionOf } from '../../../../core/base/names.ts'
import { MODEL_EXTENSIONS } from '../../../../core/formats/extensions.ts'
import type { UnityValue } from '../../../../core/formats/levels/unity/value.ts'
import { readAsset } from '../../model/read-asset.ts'
import { gltfIds, importerIds } from './model-ids.ts'
import { importedNodes, isGltf } from './model-nodes.ts'
import { modelContents, type ModelContents } from './model-prefab.ts'
import type { PrefabSource } from './prefabs.ts'
import type { ProjectFiles } from './project-files.ts'

/** Unity imports the others too, most of them by running the program that made them. */
export const UNITY_MODEL_EXTENSIONS = [
  ...MODEL_EXTENSIONS,
  'blend',
  'dae',
  'max',
  'ma',
  'mb',
  '3ds',
  'c4d',
  'skp',
  'spm',
  'st',
  'st9',
]

export interface ImportedModel extends ModelContents, Omit<PrefabSource, 'documents'> {
  aliases: Map<string, string>
  importer: UnityValue
}

/** Undefined for a file that cannot be read. */
export type ModelLoader = (path: string) => Promise<ImportedModel | undefined>

export function isModel(path: string): boolean {
  return UNITY_MODEL_EXTENSIONS.includes(extensionOf(path))
}

export function modelLoader(project: ProjectFiles): ModelLoader {
  let hasher: Promise<XXHashAPI> | undefined
  async function load(path: string): Promise<ImportedModel> {
    if (!MODEL_EXTENSIONS.includes(extensionOf(path))) {
      throw new InputError(`${basename(path)}: this format is not read; export it as FBX`)
    }
    // A bare model's notes are about guesses that the `.meta` file settles.
    const asset = await readAsset(path, project.request.files, [], { byGroupsAlone: true })
    const importer = (await project.meta(path)).field('ModelImporter')
    hasher ??= import('xxhash-wasm').then(({ default: open }) => open())
    const nodes = importedNodes(path, asset, importer)
    const scene = asset.name || 'Scene'
    const ids = isGltf(path)
      ? gltfIds(scene, nodes[0].source?.name ?? scene, await hasher)
      : importerIds(importer, await hasher)
    const contents = modelContents(path, nodes, ids, importer)
    return { ...contents, path, aliases: ids.aliases, importer }
  }
  return oncePer((path) => project.request.notDrawn.orMissing(() => load(path)))
}
