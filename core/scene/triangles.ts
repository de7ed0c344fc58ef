/** Iterates over a mesh instance's triangles on the CPU. */
import { mat4, vec3, type ReadonlyVec3 } from 'gl-matrix'
import type { SceneObject } from './mesh-scene.ts'

export type MeshInstance = Pick<SceneObject, 'geometry' | 'worldFromObject' | 'bounds'>

/**
 * Visits each triangle's corners in world space, anticlockwise from the front even if the instance is mirrored. The
 * same three vectors are overwritten for every triangle.
 */
export function forEachTriangle(
  { geometry: { mesh, first, count }, worldFromObject: m }: Omit<MeshInstance, 'bounds'>,
  visit: (a: ReadonlyVec3, b: ReadonlyVec3, c: ReadonlyVec3, firstIndex: number) => void,
): void {
  const { indices } = mesh
  const { data } = mesh.attributes.position
  const corners = [0, 1, 2].map(() => vec3.set([0, 0, 0], 0.5, 0.5, 0.5))
  const [a, b, c] = mat4.determinant(m) < 0 ? [corners[0], corners[2], corners[1]] : corners
  for (let i = first; i < first + count; i += 3) {
    for (let k = 0; k < 3; k++) {
      const at = 3 * indices[i + k]
      for (let axis = 0; axis < 3; axis++) {
        corners[k][axis] = m[axis] * data[at] + m[4 + axis] * data[at + 1] + m[8 + axis] * data[at + 2] + m[12 + axis]
      }
    }
    visit(a, b, c, i)
  }
}

const [edge, otherEdge] = [0, 1].map(() => vec3.set([0, 0, 0], 0.5, 0.5, 0.5))

/** Along the triangle's normal, and as long as its area. */
export function areaVector(out: vec3, a: ReadonlyVec3, b: ReadonlyVec3, c: ReadonlyVec3): vec3 {
  vec3.cross(out, vec3.subtract(edge, b, a), vec3.subtract(otherEdge, c, a))
  return vec3.scale(out, out, 0.5)
}
