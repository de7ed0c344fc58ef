/** A CSG solid as loose triangles, and the surfaces that Godot draws of one. */
import { vec3 } from 'gl-matrix'
import { countChecker } from '../../../../../core/base/limits.ts'
import { sumOf } from '../../../../../core/base/lists.ts'
import { Resource } from '../../../../../core/formats/levels/godot/variant.ts'
import type { Mesh } from '../../../../../core/frame/pass.ts'
import type { MaterialSource } from '../../../model/asset.ts'
import { indexArray } from '../../../model/vertices.ts'
import type { Surface } from '../meshes.ts'

/** docs/reference/godot-levels.md states the same figures. */
export const checkCsgCount = countChecker('a CSG shape', {
  triangles: 1_000_000,
  'corners in its polygon': 10_000,
  'points along its path': 1_000_000,
})

/** A Godot material, that of a model file's mesh, or none. */
export type BrushMaterial = Resource | MaterialSource | undefined

/** The corners of each material's triangles, anticlockwise from outside. */
export type Brush = Map<BrushMaterial, Float32Array>

/** A corner is its position, its UV, whether its face is smooth, and whether that is drawn from inside. */
export const CORNER_SIZE = 7
const FACE_SIZE = 3 * CORNER_SIZE
const [UV, SMOOTH, FLIPPED] = [3, 5, 6]

export type Corner = [x: number, y: number, z: number, u: number, v: number]

function coincide(a: Corner, b: Corner): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2]
}

/** Collects faces, whose corners are given clockwise as Godot has them. */
export class Faces {
  readonly corners: number[] = []

  constructor(private readonly isFlipped: boolean) {}

  /** Like Godot, it drops a triangle that has two corners in one place. */
  triangle(a: Corner, b: Corner, c: Corner, isSmooth = false): void {
    if (coincide(a, b) || coincide(b, c) || coincide(c, a)) return
    for (const p of [a, c, b]) this.corners.push(p[0], p[1], p[2], p[3], p[4], Number(isSmooth), Number(this.isFlipped))
  }

  quad([a, b, c, d]: Corner[], isSmooth = false): void {
    this.triangle(a, b, c, isSmooth)
    this.triangle(c, d, a, isSmooth)
  }
}

export function trianglesOf(brush: Brush): number {
  return sumOf(brush.values(), (corners) => corners.length / FACE_SIZE)
}

export function brushOf(parts: Iterable<[BrushMaterial, ArrayLike<number>]>): Brush {
  const brush: Brush = new Map()
  for (const [material, corners] of parts) {
    const earlier = brush.get(material) ?? []
    const joined = new Float32Array(earlier.length + corners.length)
    joined.set(earlier)
    joined.set(corners, earlier.length)
    if (joined.length > 0) brush.set(material, joined)
  }
  return brush
}

function positionAt(corners: Float32Array, at: number): vec3 {
  return [corners[at], corners[at + 1], corners[at + 2]]
}

/**
 * The normal of each corner, by material. Smooth faces that meet at a position share one array, which is the sum of
 * their own normals.
 */
function normalsOf(brush: Brush): vec3[][] {
  const sums = new Map<string, vec3>()
  return Array.from(brush.values(), (corners) => {
    // Adding zero turns -0 into 0.
    const bits = new Int32Array(corners.map((value) => value + 0).buffer)
    const normals: vec3[] = []
    for (let face = 0; face < corners.length; face += FACE_SIZE) {
      const [a, b, c] = [0, 1, 2].map((k) => positionAt(corners, face + k * CORNER_SIZE))
      const flat = vec3.normalize(a, vec3.cross(a, vec3.subtract(b, b, a), vec3.subtract(c, c, a)))
      for (let at = face; at < face + FACE_SIZE; at += CORNER_SIZE) {
        if (corners[face + SMOOTH] < 0.5) normals.push(flat)
        else {
          const key = `${bits[at]} ${bits[at + 1]} ${bits[at + 2]}`
          const sum = sums.get(key) ?? sums.set(key, [0, 0, 0]).get(key)!
          normals.push(vec3.add(sum, sum, flat))
        }
      }
    }
    return normals
  })
}

/** As in Godot, no two triangles share a vertex. */
function meshOf(corners: Float32Array, normals: vec3[]): Mesh {
  const [position, normal, uv] = [3, 3, 2].map((size) => ({ size, data: new Float32Array(size * normals.length) }))
  const indices = indexArray(normals.length, normals.length)
  for (let vertex = 0; vertex < normals.length; vertex++) {
    const [at, turn] = [vertex * CORNER_SIZE, vertex % 3]
    const isFlipped = corners[at + FLIPPED] > 0.5
    const scale = (isFlipped ? -1 : 1) / (vec3.length(normals[vertex]) || 1)
    for (let k = 0; k < 3; k++) {
      position.data[3 * vertex + k] = corners[at + k]
      normal.data[3 * vertex + k] = normals[vertex][k] * scale
      if (k < 2) uv.data[2 * vertex + k] = corners[at + UV + k]
    }
    indices[vertex] = isFlipped ? vertex - turn + ((3 - turn) % 3) : vertex
  }
  return { attributes: { position, normal, uv }, indices }
}

export function brushSurfaces(brush: Brush): Surface[] {
  let normals: vec3[][] | undefined
  return Array.from(brush, ([material, corners], index) => {
    const submesh = {
      triangles: corners.length / FACE_SIZE,
      read: () => meshOf(corners, (normals ??= normalsOf(brush))[index]),
    }
    return material instanceof Resource ? { submesh, material } : { submesh: { ...submesh, material } }
  })
}
