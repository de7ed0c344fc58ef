/** The objects that Unity's importer makes of a model file, with its scale, axes and pivots applied. */
import { mat4, vec3, type ReadonlyMat4 } from 'gl-matrix'
import { extensionOf, stemOf } from '../../../../core/base/names.ts'
import type { UnityValue } from '../../../../core/formats/levels/unity/value.ts'
import type { AssetNode, ModelAsset } from '../../model/asset.ts'
import { product } from '../../model/matrices.ts'
import { MIRROR_X, MIRROR_Z, type UnityMesh } from './axes.ts'

export interface ImportedNode {
  name: string
  /** An index among the imported nodes. The first is the root, and has -1. */
  parent: number
  /** Left-handed, in metres. */
  parentFromNode: mat4
  /** Along with its ancestors. */
  visible: boolean
  mesh?: UnityMesh
  /** Undefined for a root that the importer adds. */
  source?: AssetNode
}

const IDENTITY: ReadonlyMat4 = mat4.create()

function uniformScale(factor: number): mat4 {
  return mat4.fromScaling([], [factor, factor, factor])
}

export function isGltf(path: string): boolean {
  return extensionOf(path).startsWith('gl')
}

/** Whether the file's only top node becomes the root. An animated glTF always gets another above it. */
function keepsOwnRoot(path: string, { nodes }: ModelAsset, meshes: UnityValue): boolean {
  if (nodes.filter(({ parent }) => parent < 0).length !== 1 || extensionOf(path) === 'obj') return false
  return isGltf(path) ? !nodes.some(({ isAnimated }) => isAnimated) : meshes.field('preserveHierarchy').number(0) === 0
}

/** `importer` is the ModelImporter of the `.meta` file. glTF has none, and is mirrored in the same way. */
export function importedNodes(path: string, asset: ModelAsset, importer: UnityValue): ImportedNode[] {
  const meshes = importer.field('meshes')
  const metres = vec3.length(mat4.getScaling([0, 0, 0], asset.worldFromFile)) / Math.sqrt(3)
  const usesFileScale = meshes.field('useFileScale').number(meshes.exists ? 0 : 1) === 1
  const scale = uniformScale((meshes.field('globalScale').number(1) || 1) * (usesFileScale ? metres : 1))
  const yUpFromFile = product(asset.worldFromFile, uniformScale(1 / metres))
  // Scale goes into vertices and positions. So does a change of axes that is baked. Otherwise it turns the top nodes.
  const isBaked = meshes.field('bakeAxisConversion').number(0) === 1
  const unityFromFile = isBaked ? product(MIRROR_Z, scale, yUpFromFile) : product(MIRROR_X, scale)
  const fileFromUnity = mat4.invert([], unityFromFile) ?? IDENTITY
  const pivotOf = ({ pivot = [0, 0, 0] }: AssetNode, sign: number): mat4 =>
    mat4.fromTranslation([], vec3.scale([0, 0, 0], pivot, sign))

  const byName = new Map(asset.nodes.map((node) => [node.name, node]))
  const added = Number(!keepsOwnRoot(path, asset, meshes))
  const nodes: ImportedNode[] = added
    ? [{ name: stemOf(path), parent: -1, parentFromNode: mat4.create(), visible: true }]
    : []
  for (const source of asset.nodes) {
    const { name, mesh } = source
    const parent = source.parent + added
    const above = source.parent < 0 ? (isBaked ? IDENTITY : yUpFromFile) : pivotOf(asset.nodes[source.parent], -1)
    const objectFromMesh = product(unityFromFile, pivotOf(source, -1), mesh?.nodeFromMesh.at(0) ?? IDENTITY)
    const boneFromMesh = (boneName?: string): mat4 | undefined => {
      const bone = boneName === undefined ? nodes[0].source : byName.get(boneName)
      if (!bone && boneName !== undefined) return undefined
      const worldFromRoot = isBaked ? asset.worldFromFile : uniformScale(metres)
      const boneFromWorld = mat4.invert([], bone ? product(bone.worldFromNode, pivotOf(bone, 1)) : worldFromRoot)
      return boneFromWorld
        ? product(unityFromFile, boneFromWorld, source.worldFromNode, mesh!.nodeFromMesh[0])
        : undefined
    }
    nodes.push({
      name,
      parent,
      parentFromNode: product(unityFromFile, above, source.parentFromNode, pivotOf(source, 1), fileFromUnity),
      visible: source.visible && (parent < 0 || source.ignoresHiddenParent === true || nodes[parent].visible),
      mesh: mesh && { submeshes: mesh.submeshes, objectFromMesh, ...(mesh.isSkinned && { boneFromMesh }) },
      source,
    })
  }
  return nodes
}
