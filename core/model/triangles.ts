/** A placed mesh's real triangles, on the CPU. */
import { mat4, vec3, type ReadonlyVec3 } from 'gl-matrix'
import type { SceneObject } from '../scene/mesh-scene.ts'

export type Placed = Pick<SceneObject, 'geometry' | 'worldFromObject' | 'bounds'>

/** Gives each triangle's corners in the world, anticlockwise from the front even if mirrored. They are reused. */
export function forEachTriangle(
  { geometry: { mesh, first, count }, worldFromObject: m }: Omit<Placed, 'bounds'>,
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

export interface Ray {
  origin: ReadonlyVec3
  /** A unit vector. */
  direction: ReadonlyVec3
}

export interface Hit<Target> {
  object: Target
  metres: number
  /** Where the triangle starts among the mesh's indices. */
  firstIndex: number
  isFront: boolean
  /** Of its three vertices, in the order of the indices. */
  weights: number[]
}

function mayMeet({ origin, direction }: Ray, { center, radius }: Placed['bounds'], within: number): boolean {
  const along = vec3.dot(center, direction) - vec3.dot(origin, direction)
  return (
    along > -radius &&
    along - radius < within &&
    vec3.squaredDistance(center, origin) - along ** 2 <= radius ** 2 * 1.001
  )
}

/** The nearest triangle that a ray meets and `accepts` takes (Möller and Trumbore, 1997). */
export function castRay<Target extends Placed>(
  objects: Target[],
  ray: Ray,
  accepts: (hit: Hit<Target>) => boolean = () => true,
): Hit<Target> | null {
  let nearest: Hit<Target> | null = null
  const [ab, ac, fromA, p, q] = [0, 1, 2, 3, 4].map(() => vec3.set([0, 0, 0], 0.5, 0.5, 0.5))
  for (const object of objects) {
    if (!mayMeet(ray, object.bounds, (nearest as Hit<Target> | null)?.metres ?? Infinity)) continue
    const isMirrored = mat4.determinant(object.worldFromObject) < 0
    forEachTriangle(object, (a, b, c, firstIndex) => {
      const determinant = vec3.dot(vec3.subtract(ab, b, a), vec3.cross(p, ray.direction, vec3.subtract(ac, c, a)))
      const u = vec3.dot(vec3.subtract(fromA, ray.origin, a), p) / determinant
      if (!(u >= 0 && u <= 1)) return
      const v = vec3.dot(ray.direction, vec3.cross(q, fromA, ab)) / determinant
      const metres = vec3.dot(ac, q) / determinant
      if (v < 0 || u + v > 1 || metres <= 0 || metres >= (nearest?.metres ?? Infinity)) return
      const weights = isMirrored ? [1 - u - v, v, u] : [1 - u - v, u, v]
      const hit = { object, metres, firstIndex, isFront: determinant > 0, weights }
      if (accepts(hit)) nearest = hit
    })
  }
  return nearest
}
