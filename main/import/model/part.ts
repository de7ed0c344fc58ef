/** Turns one glTF primitive into indexed triangles with the attributes that its material needs. */
import { Primitive, type Accessor } from '@gltf-transform/core'
import { perObject } from '../../../core/base/cache.ts'
import { InputError } from '../../../core/base/errors.ts'
import type { Mesh } from '../../../core/frame/pass.ts'
import { boundsOfPoints } from '../../../core/scene/bounds.ts'
import type { ModelPart } from '../../../core/scene/model.ts'
import { floatsOf } from './floats.ts'
import type { MaterialBinding, UvMapping } from './materials.ts'
import { morphed, skinned, type Pose } from './pose.ts'
import { indexArray, settleNormals, unwelded, withTangents } from './vertices.ts'

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode
const IDENTITY_UV = [1, 0, 0, 0, 1, 0]

/** Zero for points and lines. `count` is that of its indices, or else of its vertices. */
export function trianglesOf(count: number, mode: number = TRIANGLES): number {
  if (mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN) return Math.max(0, count - 2)
  return mode === TRIANGLES ? Math.floor(count / 3) : 0
}

function cornersOf(primitive: Primitive): number {
  return (
    3 * trianglesOf((primitive.getIndices() ?? primitive.getAttribute('POSITION')!).getCount(), primitive.getMode())
  )
}

/** An upper bound on the memory that `buildPart` needs for the primitive. */
export function partBytes(primitive: Primitive, { uv, hasNormalMap }: MaterialBinding, { weights }: Pose): number {
  const corners = cornersOf(primitive)
  const stored = primitive.getAttribute('NORMAL') ? primitive.getAttribute('POSITION')!.getCount() : Infinity
  const floats = 6 + (uv ? 2 : 0) + (hasNormalMap ? 4 : 0) + (primitive.getAttribute('COLOR_0') ? 4 : 0)
  return 4 * (corners + (floats + 3 * weights.filter(Boolean).length) * Math.min(corners, stored))
}

/** The primitive's indices as a triangle list. */
function triangleListOf(primitive: Primitive, vertexCount: number): Uint32Array {
  const stored = primitive.getIndices()?.getArray()
  const mode = primitive.getMode()
  const list = new Uint32Array(cornersOf(primitive))
  const vertexAt = (at: number): number => {
    const index = stored ? stored[at] : at
    if (index >= 0 && index < vertexCount) return index
    throw new InputError(`its index ${index} is out of range, since it has ${vertexCount} vertices`)
  }
  for (let triangle = 0, at = 0; at < list.length; triangle++, at += 3) {
    const first = mode === TRIANGLES ? at : triangle
    const swap = Number(mode === TRIANGLE_STRIP && triangle % 2 === 1)
    list[at] = vertexAt(mode === TRIANGLE_FAN ? 0 : first)
    list[at + 1 + swap] = vertexAt(first + 1)
    list[at + 2 - swap] = vertexAt(first + 2)
  }
  return list
}

/** A scratch table from an accessor's vertex to its new index plus 1. It is reset to zeros after each use. */
const remapTableOf = perObject((position: Accessor) => new Int32Array(position.getCount()))

/**
 * The primitive's triangle list, renumbered over the vertices in `used`, which is undefined if it uses them all.
 * Thousands of primitives may share one long accessor, so the time must depend only on the triangle count.
 */
function indexed(primitive: Primitive): { indices: Mesh['indices']; used?: number[] } {
  const remap = remapTableOf(primitive.getAttribute('POSITION')!)
  const list = triangleListOf(primitive, remap.length)
  const used: number[] = []
  for (let i = 0; i < list.length; i++) remap[list[i]] ||= used.push(list[i])
  const usesAll = used.length === remap.length
  const indices = indexArray(list.length, used.length)
  for (let i = 0; i < list.length; i++) indices[i] = usesAll ? list[i] : remap[list[i]] - 1
  for (const vertex of used) remap[vertex] = 0
  return { indices, used: usesAll ? undefined : used }
}

function flipWinding(indices: Mesh['indices']): void {
  for (let i = 0; i < indices.length; i += 3) [indices[i + 1], indices[i + 2]] = [indices[i + 2], indices[i + 1]]
}

function checkFinite(position: Float32Array): void {
  let sum = 0
  for (let i = 0; i < position.length; i++) sum += position[i]
  if (!Number.isFinite(sum)) throw new InputError('it has a position that is NaN or infinite')
}

function mappedUvs(stored: Float32Array, { matrix: [a, b, x, c, d, y] }: UvMapping): Float32Array {
  const uv = new Float32Array(stored.length)
  for (let i = 0; i < uv.length; i += 2) {
    uv[i] = a * stored[i] + b * stored[i + 1] + x || 0
    uv[i + 1] = c * stored[i] + d * stored[i + 1] + y || 0
  }
  return uv
}

function withAlpha(colors: Float32Array, vertexCount: number): Float32Array {
  if (colors.length === vertexCount * 4) return colors
  return new Float32Array(vertexCount * 4).map((_, i) => (i % 4 === 3 ? 1 : colors[i - (i >> 2)]))
}

export async function buildPart(primitive: Primitive, look: MaterialBinding, pose: Pose): Promise<ModelPart> {
  const { indices, used } = indexed(primitive)
  const storedCount = primitive.getAttribute('POSITION')!.getCount()
  const vertexCount = used?.length ?? storedCount
  const read = (semantic: string, ...sizes: number[]): Float32Array | undefined => {
    const accessor = primitive.getAttribute(semantic)
    if (!accessor) return undefined
    const size = accessor.getElementSize()
    if (sizes.includes(size) && accessor.getCount() >= storedCount) {
      return floatsOf(accessor, used).subarray(0, size * vertexCount)
    }
    throw new InputError(`its ${semantic} does not have ${sizes.join(' or ')} values for each of its vertices`)
  }
  const storedNormal = read('NORMAL', 3)
  const rest = {
    position: morphed(primitive, used, 'POSITION', read('POSITION', 3)!, pose.weights),
    normal: storedNormal && morphed(primitive, used, 'NORMAL', storedNormal, pose.weights),
  }
  const { position, normal, mirrored } = pose.worldFromMesh
    ? skinned(primitive, used, pose.worldFromMesh, rest)
    : { ...rest, mirrored: false }

  const attributes: Mesh['attributes'] = { position: { size: 3, data: position } }
  if (normal) attributes.normal = { size: 3, data: normal }
  if (look.uv) {
    const stored = read(`TEXCOORD_${look.uv.set}`, 2) ?? read('TEXCOORD_0', 2) ?? new Float32Array(vertexCount * 2)
    attributes.uv = { size: 2, data: mappedUvs(stored, look.uv) }
  }
  const colors = read('COLOR_0', 3, 4)
  if (colors) attributes.color = { size: 4, data: withAlpha(colors, vertexCount) }
  // Stored tangents hold only for the stored shape, normals and direction of UVs.
  const isAsStored = normal && normal === storedNormal && look.uv?.matrix.every((value, i) => value === IDENTITY_UV[i])
  const tangent = look.hasNormalMap && isAsStored ? read('TANGENT', 4) : undefined
  if (tangent) attributes.tangent = { size: 4, data: tangent }

  if (mirrored) flipWinding(indices)
  // glTF asks for flat shading where there are no normals.
  let mesh = normal ? { attributes, indices } : unwelded({ attributes, indices })
  checkFinite(mesh.attributes.position.data)
  settleNormals(mesh)
  if (look.hasNormalMap && !tangent) mesh = await withTangents(mesh)
  return { mesh, material: look.index, bounds: boundsOfPoints(mesh.attributes.position.data) }
}
