/** Ray casting against mesh instances. A large mesh is searched through a bounding volume hierarchy (BVH). */
import { mat4, vec3, type ReadonlyVec3 } from 'gl-matrix'
import { perObject } from '../base/cache.ts'
import { boundsOfPoints, sizeOf } from './bounds.ts'
import type { Geometry } from './mesh-scene.ts'
import { forEachTriangle, type MeshInstance } from './triangles.ts'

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
  /** The barycentric weights of its three vertices, in the order of the indices. */
  weights: number[]
}

const LEAF_TRIANGLES = 16
/** For a smaller mesh, testing every triangle is quicker than building the BVH. */
const MIN_TREE_TRIANGLES = 256
/** A box is grown by this share of its coordinates, so that rounding loses no ray that grazes it. */
const SLACK = 1e-6

/** Each number under 256, with two zeros between its bits. */
const SPREAD = Array.from({ length: 256 }, (_, cell) => parseInt(cell.toString(2), 8))

/** A geometry's triangles along a Morton curve through their first corners, which keeps near ones together. */
function spatialOrder({ mesh: { indices, attributes }, first, count }: Geometry): Uint32Array {
  const { data } = attributes.position
  const bounds = boundsOfPoints(data)
  const cellsPerUnit = 255 / Math.max(...sizeOf(bounds))
  const triangles = count / 3
  const keys = new Float64Array(triangles).map((_, triangle) => {
    let code = 0
    for (let axis = 0; axis < 3; axis++) {
      code |= SPREAD[((data[3 * indices[first + 3 * triangle] + axis] - bounds.min[axis]) * cellsPerUnit) | 0] << axis
    }
    return code * triangles + triangle
  })
  return new Uint32Array(keys.sort().map((key) => key % triangles))
}

/**
 * The BVH, as an implicit binary tree in which node `n` has the children `2n` and `2n + 1`. Each node has six numbers
 * in `boxes`: its minimum corner, then its maximum. `leaves` is the index of the first leaf.
 */
const treeOf = perObject((geometry: Geometry) => {
  const { indices, attributes } = geometry.mesh
  const { data } = attributes.position
  const order = spatialOrder(geometry)
  const leaves = 2 ** Math.ceil(Math.log2(order.length / LEAF_TRIANGLES))
  const boxes = new Float64Array(12 * leaves).map((_, at) => (at % 6 < 3 ? Infinity : -Infinity))
  order.forEach((triangle, place) => {
    const box = 6 * (leaves + Math.floor(place / LEAF_TRIANGLES))
    for (let corner = 0; corner < 3; corner++) {
      for (let axis = 0; axis < 3; axis++) {
        const value = data[3 * indices[geometry.first + 3 * triangle + corner] + axis]
        if (value < boxes[box + axis]) boxes[box + axis] = value
        if (value > boxes[box + 3 + axis]) boxes[box + 3 + axis] = value
      }
    }
  })
  for (let at = 6 * leaves - 1; at >= 6; at--) {
    const child = 2 * at - (at % 6)
    boxes[at] = (at % 6 < 3 ? Math.min : Math.max)(boxes[child], boxes[child + 6])
  }
  return { order, leaves, boxes }
})

function crossesBox(origin: vec3, direction: vec3, boxes: Float64Array, at: number): boolean {
  if (boxes[at] > boxes[at + 3]) return false
  let [enters, leaves] = [0, Infinity]
  for (let axis = 0; axis < 3; axis++) {
    const [low, high] = [boxes[at + axis], boxes[at + 3 + axis]]
    const slack = SLACK * (1 + Math.abs(low) + Math.abs(high))
    const [a, b] = [(low - slack - origin[axis]) / direction[axis], (high + slack - origin[axis]) / direction[axis]]
    enters = Math.max(enters, Math.min(a, b))
    leaves = Math.min(leaves, Math.max(a, b))
  }
  return !(enters > leaves)
}

/** The index ranges of an object's triangles that a ray may hit. */
export function runsNear({ geometry, worldFromObject }: MeshInstance, ray: Ray): Geometry[] {
  const objectFromWorld = geometry.count >= 3 * MIN_TREE_TRIANGLES && mat4.invert([], worldFromObject)
  if (!objectFromWorld) return [geometry]
  const origin = vec3.transformMat4([0, 0, 0], ray.origin, objectFromWorld)
  const direction = vec3.transformMat4([0, 0, 0], vec3.add([0, 0, 0], ray.origin, ray.direction), objectFromWorld)
  vec3.subtract(direction, direction, origin)
  const { order, leaves, boxes } = treeOf(geometry)
  const runs: Geometry[] = []
  const nodes = [1]
  for (const node of nodes) {
    if (!crossesBox(origin, direction, boxes, 6 * node)) continue
    const start = (node - leaves) * LEAF_TRIANGLES
    if (start < 0) nodes.push(2 * node, 2 * node + 1)
    else {
      for (const triangle of order.subarray(start, start + LEAF_TRIANGLES)) {
        runs.push({ mesh: geometry.mesh, first: geometry.first + 3 * triangle, count: 3 })
      }
    }
  }
  return runs
}

function mayMeet({ origin, direction }: Ray, { center, radius }: MeshInstance['bounds'], within: number): boolean {
  const along = vec3.dot(center, direction) - vec3.dot(origin, direction)
  return (
    along > -radius &&
    along - radius < within &&
    vec3.squaredDistance(center, origin) - along ** 2 <= radius ** 2 * 1.001
  )
}

/** The nearest triangle that a ray meets and `accepts` takes (Möller and Trumbore, 1997). */
export function castRay<Target extends MeshInstance>(
  objects: Target[],
  ray: Ray,
  accepts: (hit: Hit<Target>) => boolean = () => true,
): Hit<Target> | null {
  let nearest: Hit<Target> | null = null
  const [ab, ac, fromA, p, q] = [0, 1, 2, 3, 4].map(() => vec3.set([0, 0, 0], 0.5, 0.5, 0.5))
  for (const object of objects) {
    if (!mayMeet(ray, object.bounds, (nearest as Hit<Target> | null)?.metres ?? Infinity)) continue
    const isMirrored = mat4.determinant(object.worldFromObject) < 0
    const test = (a: ReadonlyVec3, b: ReadonlyVec3, c: ReadonlyVec3, firstIndex: number): void => {
      const determinant = vec3.dot(vec3.subtract(ab, b, a), vec3.cross(p, ray.direction, vec3.subtract(ac, c, a)))
      const u = vec3.dot(vec3.subtract(fromA, ray.origin, a), p) / determinant
      if (!(u >= 0 && u <= 1)) return
      const v = vec3.dot(ray.direction, vec3.cross(q, fromA, ab)) / determinant
      const metres = vec3.dot(ac, q) / determinant
      if (v < 0 || u + v > 1 || metres <= 0 || metres >= (nearest?.metres ?? Infinity)) return
      const weights = isMirrored ? [1 - u - v, v, u] : [1 - u - v, u, v]
      const hit = { object, metres, firstIndex, isFront: determinant > 0, weights }
      if (accepts(hit)) nearest = hit
    }
    for (const geometry of runsNear(object, ray)) forEachTriangle({ ...object, geometry }, test)
  }
  return nearest
}
