import { mat4, type ReadonlyMat4 } from 'gl-matrix'

/** In doubles. With no matrices, it is the identity. */
export function product(...matrices: ReadonlyMat4[]): mat4 {
  return matrices.reduce<mat4>(
    (all, matrix) => mat4.multiply(all, all, matrix),
    [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  )
}

/** The matrices of a node's instances in the world. Both lists hold one matrix after another. */
export function placedInstances(worldFromNode: ReadonlyMat4, nodeFromMesh: Float32Array | Float64Array): Float32Array {
  const all = new Float32Array(nodeFromMesh.length)
  for (let at = 0; at < all.length; at += 16) mat4.multiply(all.subarray(at), worldFromNode, nodeFromMesh.subarray(at))
  return all
}
