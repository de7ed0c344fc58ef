/** What must hold of a glTF's JSON before it is read. glTF-Transform trusts every index and length in it. */
import { Accessor, type GLTF } from '@gltf-transform/core'
import { InputError } from '../../../../core/base/errors.ts'
import { sum, sumOf } from '../../../../core/base/lists.ts'
import type { ModelLight } from '../../../../core/scene/model.ts'
import { checkCount, checkGeometryBytes } from '../limits.ts'

export const MESHOPT = 'EXT_meshopt_compression'

interface Slice {
  buffer: number
  byteOffset?: number
  byteLength: number
}

interface GltfLight extends Partial<Pick<ModelLight, 'color' | 'intensity' | 'range'>> {
  name?: string
  type: ModelLight['kind']
  spot?: { innerConeAngle?: number; outerConeAngle?: number }
}

/** The extensions that are read from the JSON. */
interface Extensions {
  KHR_lights_punctual: { light?: number; lights?: GltfLight[] }
  KHR_node_visibility: { visible?: boolean }
  KHR_draco_mesh_compression: { bufferView: number }
  EXT_mesh_gpu_instancing: { attributes?: Record<string, number> }
}

export function extensionIn<Name extends keyof Extensions>(
  { extensions }: GLTF.IProperty,
  name: Name,
): Extensions[Name] | undefined {
  return extensions?.[name] as Extensions[Name] | undefined
}

function isCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0
}

function checkIndex(owner: string, what: string, index: unknown, list: unknown[] = []): void {
  if (index === undefined || (isCount(index) && index < list.length)) return
  throw new InputError(`${owner} names ${what} ${JSON.stringify(index)}, which the file does not have`)
}

export function labelOf(kind: string, index: number, name?: string): string {
  return name ? `${kind} "${name}"` : `${kind} ${index}`
}

/** The range that holds a buffer view's stored bytes. A meshopt-compressed view gives it in its extension. */
export function sliceOf(view: GLTF.IBufferView): Slice & { count?: number; byteStride?: number } {
  return (view.extensions?.[MESHOPT] as Slice | undefined) ?? view
}

/** Limits the lengths of the top-level lists, since each item takes kilobytes of memory even if it is unused. */
export function checkLengths(json: GLTF.IGLTF): void {
  const { meshes = [], skins = [] } = json
  for (const what of ['nodes', 'meshes', 'accessors', 'buffers', 'materials', 'textures'] as const) {
    checkCount(what, json[what]?.length ?? 0)
  }
  checkCount('textures', json.images?.length ?? 0)
  checkCount('joints', sum(skins.map(({ joints }) => joints.length)))
  checkCount('primitives', sum(meshes.map(({ primitives }) => primitives.length)))
  checkCount(
    'morph targets',
    sum(meshes.flatMap(({ primitives }) => primitives.map(({ targets = [] }) => targets.length))),
  )
}

export function checkReferences(json: GLTF.IGLTF): void {
  const { nodes = [], meshes = [], accessors = [], bufferViews = [] } = json
  const lights = extensionIn(json, 'KHR_lights_punctual')?.lights
  checkIndex('the file', 'scene', json.scene, json.scenes)
  for (const scene of json.scenes ?? [])
    for (const node of scene.nodes ?? []) checkIndex('a scene', 'node', node, nodes)
  for (const skin of json.skins ?? []) {
    for (const joint of skin.joints) checkIndex('a skin', 'node', joint, nodes)
    checkIndex('a skin', 'accessor', skin.inverseBindMatrices, accessors)
  }
  for (const [i, node] of nodes.entries()) {
    const owner = labelOf('node', i, node.name)
    const [lit, instanced] = [extensionIn(node, 'KHR_lights_punctual'), extensionIn(node, 'EXT_mesh_gpu_instancing')]
    for (const child of node.children ?? []) checkIndex(owner, 'node', child, nodes)
    for (const index of Object.values(instanced?.attributes ?? {})) checkIndex(owner, 'accessor', index, accessors)
    checkIndex(owner, 'mesh', node.mesh, meshes)
    checkIndex(owner, 'skin', node.skin, json.skins)
    checkIndex(owner, 'camera', node.camera, json.cameras)
    checkIndex(owner, 'light', lit?.light, lights)
  }
  for (const [i, mesh] of meshes.entries()) {
    const owner = labelOf('mesh', i, mesh.name)
    for (const { attributes, indices, material, targets = [] } of mesh.primitives) {
      const used = [indices, ...[attributes, ...targets].flatMap((set) => Object.values(set))]
      for (const index of used) checkIndex(owner, 'accessor', index, accessors)
      checkIndex(owner, 'material', material, json.materials)
    }
  }
  for (const [i, { source, sampler }] of (json.textures ?? []).entries()) {
    checkIndex(`texture ${i}`, 'image', source, json.images)
    checkIndex(`texture ${i}`, 'sampler', sampler, json.samplers)
  }
  for (const [i, image] of (json.images ?? []).entries()) {
    checkIndex(`image ${i}`, 'buffer view', image.bufferView, bufferViews)
  }
  for (const [i, view] of bufferViews.entries()) {
    checkIndex(`buffer view ${i}`, 'buffer', sliceOf(view).buffer ?? null, json.buffers)
  }
}

/** Every accessor lies within its view, and all of them together fit in memory. */
export function checkAccessors({ accessors = [], bufferViews = [] }: GLTF.IGLTF): void {
  let bytes = 0
  for (const [i, accessor] of accessors.entries()) {
    const { count, sparse, type, componentType } = accessor
    const checkSpan = (span: { bufferView?: number; byteOffset?: number }, items: number, size: number): void => {
      const { bufferView, byteOffset = 0 } = span
      checkIndex(`accessor ${i}`, 'buffer view', bufferView, bufferViews)
      if (!isCount(items) || !isCount(byteOffset)) throw new InputError(`accessor ${i} has no valid count or offset`)
      if (bufferView === undefined || items === 0) return
      const { byteStride, byteLength } = bufferViews[bufferView]
      if (byteOffset + (items - 1) * (byteStride || size) + size <= byteLength) return
      throw new InputError(`accessor ${i} reaches past the end of its buffer view`)
    }
    const elementBytes = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType)
    checkSpan(accessor, count, elementBytes)
    if (sparse) {
      checkSpan(sparse.indices, sparse.count, Accessor.getComponentSize(sparse.indices.componentType))
      checkSpan(sparse.values, sparse.count, elementBytes)
    }
    bytes += count * elementBytes
  }
  checkGeometryBytes(bytes)
  const packed = bufferViews.map(sliceOf)
  checkGeometryBytes(sumOf(packed, ({ count = 0, byteStride = 0 }) => Math.abs(count * byteStride)))
}
