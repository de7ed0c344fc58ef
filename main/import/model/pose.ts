/** Freezes morph targets at their default weights, and skins in the pose that the file's joints have. */
import type { Primitive } from '@gltf-transform/core'
import { mat3, mat4, vec3 } from 'gl-matrix'
import { InputError } from '../../../core/base/errors.ts'
import { floatsOf } from './floats.ts'

export interface Pose {
  weights: number[]
  /** For each joint of the skin, if there is one. */
  worldFromMesh?: mat4[]
}

/** `semantic` is POSITION or NORMAL. */
export function morphed(
  primitive: Primitive,
  used: number[] | undefined,
  semantic: string,
  base: Float32Array,
  weights: number[],
): Float32Array {
  if (!weights.some(Boolean)) return base
  const result = base.slice()
  for (const [index, target] of primitive.listTargets().entries()) {
    const accessor = target.getAttribute(semantic)
    if (!accessor || !weights[index]) continue
    const shifts = floatsOf(accessor, used)
    for (let i = 0; i < result.length; i++) result[i] += weights[index] * shifts[i]
  }
  return result
}

/** Positions and normals in world space, and whether the joints turn the mesh inside out. */
export function skinned(
  primitive: Primitive,
  used: number[] | undefined,
  joints: mat4[],
  rest: { position: Float32Array; normal?: Float32Array },
): { position: Float32Array; normal?: Float32Array; mirrored: boolean } {
  const sets: [joints: Float32Array, weights: Float32Array][] = []
  for (let set = 0; ; set++) {
    const [indices, weights] = [`JOINTS_${set}`, `WEIGHTS_${set}`].map((semantic) => primitive.getAttribute(semantic))
    if (!indices || !weights) break
    sets.push([floatsOf(indices, used), floatsOf(weights, used)])
  }
  const [position, normal] = [rest.position.slice(), rest.normal?.slice()]
  const [blend, normalMatrix] = [mat4.create(), mat3.create()]
  let handedness = 0
  for (let vertex = 0; vertex * 3 < position.length; vertex++) {
    mat4.multiplyScalar(blend, blend, 0)
    for (const [indices, weights] of sets) {
      for (let i = vertex * 4; i < vertex * 4 + 4; i++) {
        if (weights[i] === 0) continue
        const joint = joints[indices[i]]
        if (!joint) throw new InputError(`it uses joint ${indices[i]}, but its skin has ${joints.length}`)
        mat4.multiplyScalarAndAdd(blend, blend, joint, weights[i])
      }
    }
    // The last element is the sum of the weights. A vertex without weights follows the first joint.
    if (blend[15] === 0) mat4.copy(blend, joints[0])
    else mat4.multiplyScalar(blend, blend, 1 / blend[15])
    handedness += Math.sign(mat4.determinant(blend))
    const point = position.subarray(vertex * 3, vertex * 3 + 3)
    vec3.transformMat4(point, point, blend)
    const facing = normal?.subarray(vertex * 3, vertex * 3 + 3)
    if (facing && mat3.normalFromMat4(normalMatrix, blend)) vec3.transformMat3(facing, facing, normalMatrix)
  }
  return { position, normal, mirrored: handedness < 0 }
}
