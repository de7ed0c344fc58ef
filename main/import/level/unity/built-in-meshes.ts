/** Unity's primitives, with its sizes and triangle counts. They are built right-handed, so z is Unity's negated. */
import { vec3 } from 'gl-matrix'
import { oncePer } from '../../../../core/base/cache.ts'
import type { Vec3 } from '../../../../core/base/vectors.ts'
import { MIRROR_Z, type UnityMesh } from './axes.ts'

/** Rows of vertices. Seen from the front, a row runs to the right and the rows run down, as u and v do. */
type Grid = { position: Vec3; normal: Vec3 }[][]
/** A point of a profile that is turned about y: its radius and height, then those of its normal. */
type Ring = [number, number, number, number]

function steps<Value>(count: number, make: (share: number) => Value): Value[] {
  return Array.from({ length: count + 1 }, (_, index) => make(index / count))
}

function square(normal: Vec3, right: Vec3, offset: number, side = 1, cells = 1): Grid {
  const down = vec3.cross([0, 0, 0], right, normal)
  const at = (u: number, v: number): Vec3 =>
    normal.map((value, axis) => value * offset + side * (right[axis] * (u - 0.5) + down[axis] * (v - 0.5))) as Vec3
  return steps(cells, (v) => steps(cells, (u) => ({ position: at(u, v), normal })))
}

function revolved(sides: number, rings: Ring[]): Grid {
  const turned = (radius: number, y: number, u: number): Vec3 => [
    radius * Math.sin(2 * Math.PI * u),
    y,
    radius * Math.cos(2 * Math.PI * u),
  ]
  return rings.map(([radius, y, outward, upward]) =>
    steps(sides, (u) => ({ position: turned(radius, y, u), normal: turned(outward, upward, u) })),
  )
}

/** Part of a ball one metre across at height `y`. `from` and `to` run from 0 at its top to 1 at its bottom. */
function arc(bands: number, from: number, to: number, y: number): Ring[] {
  return steps(bands, (share) => {
    const along = from + (to - from) * share
    const [outward, upward] = [along % 1 === 0 ? 0 : Math.sin(Math.PI * along), Math.cos(Math.PI * along)]
    return [outward / 2, y + upward / 2, outward, upward]
  })
}

function cube(): Grid[] {
  return [1, -1].flatMap((sign) => [
    square([sign, 0, 0], [0, 0, -sign], 0.5),
    square([0, sign, 0], [-1, 0, 0], 0.5),
    square([0, 0, sign], [sign, 0, 0], 0.5),
  ])
}

function cylinder(): Grid[] {
  const cap = (y: number): Ring[] => (y > 0 ? [0, 0.5] : [0.5, 0]).map((radius) => [radius, y, 0, y])
  return [cap(1), [1, -1].map((y): Ring => [0.5, y, 1, 0]), cap(-1)].map((rings) => revolved(20, rings))
}

/** By fileID. */
const SHAPES = new Map<string, () => Grid[]>([
  ['10202', cube],
  ['10206', cylinder],
  ['10207', () => [revolved(24, arc(17, 0, 1, 0))]],
  ['10208', () => [revolved(26, [...arc(8, 0, 0.5, 0.5), ...arc(8, 0.5, 1, -0.5)])]],
  ['10209', () => [square([0, 1, 0], [-1, 0, 0], 0, 10, 10)]],
  ['10210', () => [square([0, 0, 1], [1, 0, 0], 0)]],
])

export const builtInMesh = oncePer((fileId: string): UnityMesh | undefined => {
  const grids = SHAPES.get(fileId)?.()
  if (!grids) return undefined
  const vertices: (Grid[number][number] & { uv: number[] })[] = []
  const indices: number[] = []
  const addTriangle = (...corners: number[]): void => {
    const [a, b, c] = corners.map((corner) => vertices[corner].position)
    // At a pole, two corners are one point.
    if (!vec3.equals(a, b) && !vec3.equals(b, c) && !vec3.equals(c, a)) indices.push(...corners)
  }
  for (const grid of grids) {
    for (const [y, row] of grid.entries()) {
      for (const [x, vertex] of row.entries()) {
        const at = vertices.push({ ...vertex, uv: [x / (row.length - 1), y / (grid.length - 1)] }) - 1
        if (x === 0 || y === 0) continue
        addTriangle(at, at - row.length, at - row.length - 1)
        addTriangle(at, at - row.length - 1, at - 1)
      }
    }
  }
  const attributes = Object.fromEntries(
    (['position', 'normal', 'uv'] as const).map((name) => [
      name,
      { size: vertices[0][name].length, data: new Float32Array(vertices.flatMap((vertex) => vertex[name])) },
    ]),
  )
  const mesh = { attributes, indices: new Uint16Array(indices) }
  return { submeshes: [{ triangles: indices.length / 3, read: () => mesh }], objectFromMesh: MIRROR_Z }
})
