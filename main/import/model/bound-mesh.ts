/** Gives a submesh exactly the attributes that a material needs of it. */
import { InputError } from '../../../core/base/errors.ts'
import { sumOf } from '../../../core/base/lists.ts'
import type { Mesh } from '../../../core/frame/pass.ts'
import { PLAIN_UVS, type Submesh, type UvMapping } from './asset.ts'
import type { MaterialBinding } from './settled-materials.ts'
import { settleNormals, unwelded, withTangents } from './vertices.ts'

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

/** `spend` is told the mesh's bytes before the larger part of them is taken. */
export async function boundMesh(
  submesh: Submesh,
  { uv: mapping, hasNormalMap, usesVertexColors }: MaterialBinding,
  spend: (bytes: number) => void,
): Promise<Mesh> {
  const { attributes: stored, indices } = submesh.read(mapping?.set ?? 0)
  const { position, normal, uv, color, tangent } = stored as Partial<Mesh['attributes']>
  const vertices = position!.data.length / 3
  checkFinite(position!.data)
  const attributes: Mesh['attributes'] = { position: position! }
  if (normal) attributes.normal = { size: 3, data: normal.data.slice() }
  if (mapping) attributes.uv = { size: 2, data: mappedUvs(uv?.data ?? new Float32Array(vertices * 2), mapping) }
  if (color && usesVertexColors) attributes.color = color
  // Stored tangents hold only for the stored normals and direction of UVs.
  const keepsTangents =
    hasNormalMap && tangent && normal && mapping!.matrix.every((at, i) => at === PLAIN_UVS.matrix[i])
  const floats = sumOf(Object.values(attributes), ({ size }) => size) + (normal ? 0 : 3) + (hasNormalMap ? 4 : 0)
  spend(4 * (indices.length + floats * (normal ? vertices : indices.length)))
  if (keepsTangents) attributes.tangent = tangent
  // A mesh without normals is shaded flat, as glTF asks.
  const mesh = normal ? { attributes, indices } : unwelded({ attributes, indices })
  settleNormals(mesh)
  return hasNormalMap && !keepsTangents ? withTangents(mesh) : mesh
}
