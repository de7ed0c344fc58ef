/** Imports glTF, FBX and OBJ files as Godot does, with the settings in their `.import` files. */
import { basename } from 'node:path'
import { mat4 } from 'gl-matrix'
import { oncePer } from '../../../../core/base/cache.ts'
import { InputError, within } from '../../../../core/base/errors.ts'
import { sumOf } from '../../../../core/base/lists.ts'
import { extensionOf, stemOf } from '../../../../core/base/names.ts'
import {
  dictionaryIn,
  flagIn,
  numberIn,
  numbersIn,
  textIn,
  type Properties,
} from '../../../../core/formats/levels/godot/properties.ts'
import { ExternalResource } from '../../../../core/formats/levels/godot/variant.ts'
import {
  PLAIN_MATERIAL,
  type AssetNode,
  type MaterialSource,
  type ModelAsset,
  type Submesh,
} from '../../model/asset.ts'
import { readAsset } from '../../model/read-asset.ts'
import { hasImportHint } from '../../model/shown-nodes.ts'
import { ImportedMesh } from './geometry.ts'
import { applyHints, applyNodeSettings, withoutHint } from './import-hints.ts'
import { ImportedFile, type Loader } from './loader.ts'
import { DEPTH_PRE_PASS, type Materials } from './materials.ts'
import { nodeNames } from './model-names.ts'
import { bonesOf, modelNodes, newNode } from './model-nodes.ts'
import { moved } from './moved-meshes.ts'
import type { LoadResource, SceneNode } from './scene-node.ts'
import type { Textures } from './textures.ts'
import { checkSceneCount, type Tree } from './tree.ts'

const MODEL_EXTENSIONS = ['gltf', 'glb', 'fbx', 'obj']
const LATEST_NAMING = 2
const FBX2GLTF = 1

function sizeOf({ children }: SceneNode): number {
  return 1 + sumOf(children, sizeOf)
}

function checkDepth(nodes: AssetNode[]): void {
  const depths: number[] = []
  for (const { parent } of nodes)
    checkSceneCount('levels of nodes', depths[depths.push((depths[parent] ?? 0) + 1) - 1], 'at least')
}

/** An .import file that states none is from before there was one. */
function namingVersion(settings: Properties, format: string): number {
  return numberIn(
    settings,
    `${format === 'fbx' ? 'fbx' : 'gltf'}/naming_version`,
    settings.size > 0 ? 0 : LATEST_NAMING,
  )
}

export class Importer {
  constructor(
    private readonly loader: Loader,
    private readonly materials: Materials,
    private readonly textures: Textures,
  ) {}

  /** As the loader's own, but it gives an OBJ file as the one mesh that Godot makes of it. */
  readonly load: LoadResource = async (value) => {
    const resource = await this.loader.load(value)
    const isMesh = resource instanceof ImportedFile && extensionOf(resource.path) === 'obj'
    return isMesh ? this.objMesh(resource.path) : resource
  }

  async scene(path: string): Promise<Tree> {
    const format = extensionOf(path)
    if (!MODEL_EXTENSIONS.includes(format)) {
      throw new InputError(`${basename(path)}: .${format} is not read; export it as glTF, and use that in the scene`)
    }
    const settings = await this.loader.importSettings(path)
    const asset = await this.read(path, settings)
    within(basename(path), () => checkDepth(asset.nodes))
    const version = namingVersion(settings, format)
    const sceneName = typeof asset.name === 'string' && /^(?!Scene)./.test(asset.name) ? asset.name : stemOf(path)
    const bones = flagIn(settings, 'nodes/import_as_skeleton_bones')
      ? asset.nodes.map(() => true)
      : bonesOf(asset.nodes)
    const names = nodeNames(asset.nodes, bones, version, sceneName)
    const scale = numberIn(settings, 'nodes/root_scale', 1) || 1
    const appliesScale = flagIn(settings, 'nodes/apply_root_scale', true)

    const children = modelNodes(asset, {
      names,
      bones,
      scale: appliesScale ? scale : 1,
      isAnimated: flagIn(settings, 'animation/import', true),
      attachesByChild: version < LATEST_NAMING,
    })
    const isSingleRoot =
      children.length > 0 && Array.isArray(asset.extensions) && asset.extensions.includes('GODOT_single_root')
    const root = isSingleRoot ? children.shift()! : newNode(sceneName, 'Node3D')
    root.children = root.children.concat(children)
    root.type = textIn(settings, 'nodes/root_type').replace(/^Node3D$/, '') || root.type
    root.properties.set('script', settings.get('nodes/root_script') ?? null)
    if (!appliesScale) root.properties.set('transform', [scale, 0, 0, 0, scale, 0, 0, 0, scale, 0, 0, 0])
    if (format === 'fbx' && settings.size > 0 && numberIn(settings, 'fbx/importer', FBX2GLTF) === FBX2GLTF) {
      root.children = [{ ...newNode('RootNode', 'Node3D'), children: root.children }]
    }
    if (flagIn(settings, 'nodes/use_name_suffixes', true)) {
      applyHints(root, flagIn(settings, 'nodes/use_node_type_suffixes', true))
    }
    applyNodeSettings(root, dictionaryIn(dictionaryIn(settings, '_subresources'), 'nodes'))
    const script = textIn(settings, 'import_script/path')
    if (script) this.loader.request.notDrawn.addOnce('script', `the import script of ${basename(path)}`)
    return { root, size: sizeOf(root) }
  }

  private readonly objMesh = oncePer(async (path: string): Promise<ImportedMesh | undefined> => {
    const settings = await this.loader.importSettings(path)
    const asset = await this.loader.reporting(this.read(path, settings))
    const matrix = mat4.fromTranslation([], numbersIn(settings, 'offset_mesh', [0, 0, 0]))
    mat4.scale(matrix, matrix, numbersIn(settings, 'scale_mesh', [1, 1, 1]))
    return (
      asset &&
      new ImportedMesh(
        moved(
          asset.nodes.flatMap(({ mesh }) => mesh?.submeshes ?? []),
          matrix,
        ),
      )
    )
  })

  /** The file's nodes, with the materials that the project gives them. */
  private async read(path: string, settings: Properties): Promise<ModelAsset> {
    // Until Godot 4.5, the importer paid no heed to which nodes are in a glTF's scene.
    const asset = await readAsset(path, this.loader.request.files, [], {
      takesAll: namingVersion(settings, 'gltf') < LATEST_NAMING,
    })
    const materialOf = oncePer((material: MaterialSource) => this.material(material, settings, path))
    const submeshOf = oncePer(async (submesh: Submesh): Promise<Submesh> => ({
      ...submesh,
      material: await materialOf(submesh.material ?? PLAIN_MATERIAL),
    }))
    const nodes: AssetNode[] = []
    for (const { mesh, ...node } of asset.nodes) {
      const submeshes: Submesh[] = []
      for (const submesh of mesh?.submeshes ?? []) submeshes.push(await submeshOf(submesh))
      nodes.push({ ...node, mesh: mesh && { ...mesh, submeshes } })
    }
    return { ...asset, nodes }
  }

  private async material(own: MaterialSource, settings: Properties, model: string): Promise<MaterialSource> {
    const hints = flagIn(settings, 'nodes/use_name_suffixes', true) ? ['alpha', 'vcol'] : []
    const name = hints.reduce(withoutHint, own.name)
    const chosen = dictionaryIn(dictionaryIn(dictionaryIn(settings, '_subresources'), 'materials'), name)
    const named = textIn(chosen, 'use_external/path')
    if (flagIn(chosen, 'use_external/enabled') && named) {
      const path = named.startsWith('uid:') ? textIn(chosen, 'use_external/fallback_path') || named : named
      const external = await this.materials.of(new ExternalResource('Material', path, named))
      if (external) return external
    }
    const material = { ...own, name, maps: { ...own.maps } }
    for (const [role, map] of Object.entries(own.maps)) {
      if (map)
        material.maps[role as keyof typeof own.maps] = {
          ...map,
          image: await this.textures.inProject(map.image, model),
        }
    }
    if (hints.length > 0 && hasImportHint(own.name, 'alpha')) return { ...material, alpha: 'blend' }
    return own.alpha === 'blend' && extensionOf(model) !== 'obj' ? { ...material, ...DEPTH_PRE_PASS } : material
  }
}
