/** What must hold of a glTF's JSON before it is read. glTF-Transform trusts every index and length in it. */
import { Accessor, type GLTF } from '@gltf-transform/core'
import { InputError } from '../../../core/errors.ts'
import { checkCount, checkGeometryBytes } from './limits.ts'

export const MESHOPT = 'EXT_meshopt_compression'

interface Slice {
  buffer: number
  byteOffset?: number
  byteLength: number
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

/** Where a buffer view's bytes really are: compressed ones lie elsewhere than it says. */
export function sliceOf(view: GLTF.IBufferView): Slice & { count?: number; byteStride?: number } {
  return (view.extensions?.[MESHOPT] as Slice | undefined) ?? view
}

export function checkReferences(json: GLTF.IGLTF): void {
  const { nodes = [], meshes = [], accessors = [], bufferViews = [] } = json
  checkCount('nodes', nodes.length)
  checkCount('accessors', accessors.length)
  checkCount(
    'draws',
    meshes.reduce((sum, mesh) => sum + mesh.primitives.length, 0),
  )
  const { lights } = (json.extensions?.KHR_lights_punctual ?? {}) as { lights?: unknown[] }
  checkIndex('the file', 'scene', json.scene, json.scenes)
  for (const scene of json.scenes ?? [])
    for (const node of scene.nodes ?? []) checkIndex('a scene', 'node', node, nodes)
  for (const skin of json.skins ?? []) {
    for (const joint of skin.joints) checkIndex('a skin', 'node', joint, nodes)
    checkIndex('a skin', 'accessor', skin.inverseBindMatrices, accessors)
  }
  for (const [i, node] of nodes.entries()) {
    const owner = labelOf('node', i, node.name)
    const { KHR_lights_punctual: lit, EXT_mesh_gpu_instancing: instanced } = (node.extensions ?? {}) as Partial<
      Record<string, { light?: number; attributes?: object }>
    >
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
  checkGeometryBytes(packed.reduce((sum, { count = 0, byteStride = 0 }) => sum + Math.abs(count * byteStride), 0))
}

/** Each node's parent, or -1, and an order in which parents come before their children. */
export function hierarchyOf(nodes: GLTF.INode[]): { parents: Int32Array; order: number[] } {
  const label = (index: number): string => labelOf('node', index, nodes[index].name)
  const parents = new Int32Array(nodes.length).fill(-1)
  let shared: number | undefined
  for (const [parent, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      if (parents[child] >= 0) shared ??= child
      parents[child] = parent
    }
  }
  if (shared !== undefined) {
    throw new InputError(`${label(shared)} has two parents, so the nodes form a cycle or are no tree`)
  }
  const order: number[] = []
  const waiting = [...nodes.keys()].filter((index) => parents[index] < 0).reverse()
  while (waiting.length > 0) {
    const index = waiting.pop()!
    const { children = [] } = nodes[index]
    order.push(index)
    for (let i = children.length - 1; i >= 0; i--) waiting.push(children[i])
  }
  if (order.length < nodes.length) {
    const reached = new Set(order)
    throw new InputError(`the nodes form a cycle at or above ${label(nodes.findIndex((_, i) => !reached.has(i)))}`)
  }
  return { parents, order }
}
