import { mat4, type ReadonlyMat4 } from 'gl-matrix'

/** In doubles. With no matrices, it is the identity. */
export function product(...matrices: ReadonlyMat4[]): mat4 {
  return matrices.reduce<mat4>(
    (all, matrix) => mat4.multiply(all, all, matrix),
    [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  )
}
