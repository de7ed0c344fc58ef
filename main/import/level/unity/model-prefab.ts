/** A model as the prefab that Unity makes of it, written as the records that a prefab file would hold. */
import { mat4, quat } from 'gl-matrix'
import { oncePer } from '../../../../core/base/cache.ts'
import { srgbFromLinear } from '../../../../core/base/color.ts'
import { groupBy } from '../../../../core/base/lists.ts'
import { extensionOf, stemOf } from '../../../../core/base/names.ts'
import type { Vec3 } from '../../../../core/base/vectors.ts'
import type { UnityDocument } from '../../../../core/formats/levels/unity/documents.ts'
import { UnityValue } from '../../../../core/formats/levels/unity/value.ts'
import { RADIANS_PER_DEGREE } from '../../../../core/scene/angles.ts'
import { PLAIN_MATERIAL, type AssetNode, type MaterialSource } from '../../model/asset.ts'
import { product } from '../../model/matrices.ts'
import { MIRROR_X, MIRROR_Z, type UnityMesh } from './axes.ts'
import type { ModelIds } from './model-ids.ts'
import { isGltf, type ImportedNode } from './model-nodes.ts'

export interface ModelContents {
  documents: UnityDocument[]
  /** By fileID. */
  meshes: Map<string, UnityMesh>
  materials: Map<string, MaterialSource>
}

type Fields = Record<string, string | number>

const LIGHT_TYPES = { spot: 0, directional: 1, point: 2 }

const link = (fileId = '0'): string => `{fileID: ${fileId}}`
const inline = (keys: string, values: Iterable<number>): string =>
  `{${[...values].map((value, index) => `${keys[index]}: ${value}`).join(', ')}}`
const list = (items: string[], indent = ''): string => items.map((item) => `\n${indent}- ${item}`).join('')

/** Unity keeps the signs of the file's own scale, which matters once the rotation alone is overridden. */
function placementOf(matrix: mat4, signs: Vec3 = [1, 1, 1]): Fields {
  const scale = mat4.getScaling([0, 0, 0], matrix)
  for (const axis of [0, 1, 2]) if (signs[axis] < 0) scale[axis] *= -1
  if (mat4.determinant(matrix) * scale[0] * scale[1] * scale[2] < 0) scale[0] *= -1
  const unscaled = mat4.scale([], matrix, [1 / (scale[0] || 1), 1 / (scale[1] || 1), 1 / (scale[2] || 1)])
  const rotation = mat4.getRotation([0, 0, 0, 1], unscaled)
  return {
    m_LocalPosition: inline('xyz', mat4.getTranslation([0, 0, 0], matrix)),
    m_LocalRotation: inline('xyzw', quat.normalize(rotation, rotation)),
    m_LocalScale: inline('xyz', scale),
  }
}

function lightFields({ kind, color, intensity, range, outerCone }: NonNullable<AssetNode['light']>): Fields {
  return {
    m_Type: LIGHT_TYPES[kind],
    m_Color: inline('rgb', color.map(srgbFromLinear)),
    m_Intensity: intensity,
    m_Range: range ?? 10,
    m_SpotAngle: (2 * outerCone) / RADIANS_PER_DEGREE,
  }
}

/** Unity makes a LOD group of the meshes named `_LOD0`, `_LOD1` and so on. `renderers` are those of the nodes. */
function lodFields(
  nodes: ImportedNode[],
  renderers: Map<ImportedNode, string>,
  heights: UnityValue,
): Fields | undefined {
  const levelOf = ({ name, parent }: ImportedNode): number =>
    Number((/_LOD(\d+)$/i.exec(name) ?? /_LOD(\d+)$/i.exec(nodes[parent]?.name ?? ''))?.[1] ?? -1)
  const levels = [...groupBy(renderers.keys(), levelOf)].filter(([level]) => level >= 0).sort(([a], [b]) => a - b)
  if (levels.length === 0) return undefined
  const lods = levels.map(([, members], index) => {
    const height = heights.items().at(index)?.number(0) ?? (index === levels.length - 1 ? 0.01 : 0.25 / 2 ** index)
    const items = members.map((node) => `renderer: ${link(renderers.get(node))}`)
    return `screenRelativeHeight: ${height}\n  renderers:${list(items, '  ')}`
  })
  return { m_LODs: list(lods) }
}

export function modelContents(path: string, nodes: ImportedNode[], ids: ModelIds, importer: UnityValue): ModelContents {
  const contents: ModelContents = { documents: [], meshes: new Map(), materials: new Map() }
  const setting = (key: string): UnityValue => importer.field('meshes').field(key)
  const isOn = (key: string): boolean => setting(key).number(0) === 1
  const materialId = oncePer((material: MaterialSource) => {
    const id = ids.ofAsset('Material', material.name)
    contents.materials.set(id, material)
    return id
  })
  // Unity names the material that it gives a mesh which has none, and a remap may use that name.
  const unnamed = { ...PLAIN_MATERIAL, name: extensionOf(path) === 'obj' ? 'defaultMat' : 'No Name' }
  const slotMaterial = (material?: MaterialSource): MaterialSource =>
    !material || (material.name === 'default' && extensionOf(path) === 'obj') ? unnamed : material
  const placed: { names: string[]; transform: string; add: (type: string, fields?: Fields) => string }[] = []
  const renderers = new Map<ImportedNode, string>()
  const parents = new Set(nodes.map(({ parent }) => parent))

  for (const [index, node] of nodes.entries()) {
    const { mesh, source } = node
    const above = node.parent < 0 ? undefined : placed[node.parent]
    const names = above ? [...above.names, node.name] : []
    const record = (type: string, fields: Fields): string => {
      const fileId = ids.ofPart(type, names)
      const text = Object.entries(fields).map(([key, value]) => `${key}: ${value}`)
      contents.documents.push({ fileId, type, isStripped: false, fields: new UnityValue(text.join('\n')) })
      return fileId
    }
    const object = record('GameObject', { m_Name: JSON.stringify(above ? node.name : stemOf(path)) })
    const add = (type: string, fields?: Fields): string => record(type, { m_GameObject: link(object), ...fields })
    const light = isOn('importLights') ? source?.light : undefined
    // Unity turns a light's node so that it shines along +z.
    const isTurned = light && !mesh && !parents.has(index)
    const turn = isTurned ? product(MIRROR_X, source!.nodeFromView ?? mat4.create(), MIRROR_Z) : mat4.create()
    const transform = add('Transform', {
      ...placementOf(product(node.parentFromNode, turn), source?.scale),
      m_Father: link(above?.transform),
    })
    placed.push({ names, transform, add })
    if (light) add('Light', lightFields(light))
    // A model's own camera is never the game's, but a scene may well switch it off.
    if (source?.camera) add('Camera', { m_Enabled: 0 })
    if (!mesh) continue
    const meshId = ids.ofAsset('Mesh', isGltf(path) ? source!.mesh!.name : node.name)
    contents.meshes.set(meshId, mesh)
    const fields = {
      m_Enabled: Number(node.visible || !isOn('importVisibility')),
      m_Mesh: link(meshId),
      m_Materials: list(mesh.submeshes.map(({ material }) => link(materialId(slotMaterial(material))))),
    }
    const { isSkinned } = source!.mesh!
    if (!isSkinned) add('MeshFilter', { m_Mesh: link(meshId) })
    renderers.set(node, add(isSkinned ? 'SkinnedMeshRenderer' : 'MeshRenderer', fields))
    if (isOn('addColliders')) add('MeshCollider')
  }
  const lods = lodFields(nodes, renderers, setting('lODScreenPercentages'))
  if (lods) placed[0].add('LODGroup', lods)
  // With no controller or clip these move nothing. A scene's overrides may give them one.
  for (const type of ['Animator', 'Animation']) placed[0].add(type)
  return contents
}
