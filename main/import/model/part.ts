/** Turns one glTF primitive into indexed triangles with the attributes that its material needs. */
import { Primitive } from '@gltf-transform/core'
import { InputError } from '../../../core/errors.ts'
import { boundsOfPoints } from '../../../core/model/bounds.ts'
import type { Mesh } from '../../../core/render/pass.ts'
import type { ModelPart } from '../../../core/scene/model.ts'
import { floatsOf, type Range } from './floats.ts'
import type { Look, UvMapping } from './materials.ts'
import { morphed, skinned, type Pose } from './pose.ts'
import { compacted, indexArray, settleNormals, unwelded, withTangents } from './vertices.ts'

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode
const IDENTITY_UV = [1, 0, 0, 0, 1, 0]

/** Zero for points and lines. */
export function trianglesOf(primitive: Primitive): number {
  const position = primitive.getAttribute('POSITION')
  const count = position ? (primitive.getIndices() ?? position).getCount() : 0
  const mode = primitive.getMode()
  if (mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN) return Math.max(0, count - 2)
  return mode === TRIANGLES ? Math.floor(count / 3) : 0
}

/** The most that its part can take, known before it is built. */
export function partBytes(primitive: Primitive, { uv, hasNormalMap }: Look): number {
  const corners = trianglesOf(primitive) * 3
  const stored = primitive.getAttribute('NORMAL') ? primitive.getAttribute('POSITION')!.getCount() : Infinity
  const floats = 6 + (uv ? 2 : 0) + (hasNormalMap ? 4 : 0) + (primitive.getAttribute('COLOR_0') ? 4 : 0)
  return 4 * (corners + floats * Math.min(corners, stored))
}

/** The vertices that it uses lie here. Hundreds of primitives may share one long accessor. */
function rangeOf(primitive: Primitive, vertexCount: number): Range {
  const stored = primitive.getIndices()?.getArray()
  if (!stored) return { first: 0, end: vertexCount }
  let [first, last] = [Infinity, 0]
  for (let i = 0; i < stored.length; i++) {
    const index = stored[i]
    if (!(index >= 0 && index < vertexCount)) {
      throw new InputError(`its index ${index} is out of range, since it has ${vertexCount} vertices`)
    }
    if (index < first) first = index
    if (index > last) last = index
  }
  return { first, end: last + 1 }
}

/** A list of triangles, counted from the start of the range. */
function indicesOf(primitive: Primitive, range: Range, mirrored: boolean): Mesh['indices'] {
  const stored = primitive.getIndices()?.getArray()
  const mode = primitive.getMode()
  const indices = indexArray(trianglesOf(primitive) * 3, range.end - range.first)
  for (let triangle = 0, at = 0; at < indices.length; triangle++, at += 3) {
    const first = mode === TRIANGLES ? at : triangle
    const swap = Number(mirrored !== (mode === TRIANGLE_STRIP && triangle % 2 === 1))
    const a = mode === TRIANGLE_FAN ? 0 : first
    indices[at] = stored ? stored[a] - range.first : a
    indices[at + 1 + swap] = stored ? stored[first + 1] - range.first : first + 1
    indices[at + 2 - swap] = stored ? stored[first + 2] - range.first : first + 2
  }
  return indices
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

export async function buildPart(primitive: Primitive, look: Look, pose: Pose): Promise<ModelPart> {
  const range = rangeOf(primitive, primitive.getAttribute('POSITION')!.getCount())
  const vertexCount = range.end - range.first
  const read = (semantic: string, ...sizes: number[]): Float32Array | undefined => {
    const accessor = primitive.getAttribute(semantic)
    if (!accessor) return undefined
    const data = floatsOf(accessor, range)
    if (sizes.some((size) => data.length === size * vertexCount)) return data
    throw new InputError(`its ${semantic} does not have ${sizes.join(' or ')} values for each of its vertices`)
  }
  const storedNormal = read('NORMAL', 3)
  const rest = {
    position: morphed(primitive, range, 'POSITION', read('POSITION', 3)!, pose.weights),
    normal: storedNormal && morphed(primitive, range, 'NORMAL', storedNormal, pose.weights),
  }
  const { position, normal, mirrored } = pose.worldFromMesh
    ? skinned(primitive, range, pose.worldFromMesh, rest)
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

  // glTF asks for flat shading where there are no normals.
  let mesh = (normal ? compacted : unwelded)({ attributes, indices: indicesOf(primitive, range, mirrored) })
  checkFinite(mesh.attributes.position.data)
  settleNormals(mesh)
  if (look.hasNormalMap && !tangent) mesh = await withTangents(mesh)
  return { mesh, material: look.index, bounds: boundsOfPoints(mesh.attributes.position.data) }
}
