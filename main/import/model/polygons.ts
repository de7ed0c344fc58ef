/** Makes indexed triangles of polygons whose corners each name their own position, normal and UV, as in FBX and OBJ. */
import earcut from 'earcut'
import { sumOf } from '../../../core/base/lists.ts'
import type { Vec3 } from '../../../core/base/vectors.ts'
import type { Mesh } from '../../../core/frame/pass.ts'
import { checkCount } from './limits.ts'
import { indexArray } from './vertices.ts'

export interface Channel {
  size: number
  values: ArrayLike<number>
  /** For each corner, which of the values it takes, or -1 for none. */
  indices: Int32Array
}

export interface Polygons {
  /** Each polygon's first corner, and then the count of all corners. */
  starts: Int32Array
  /** By the name of a mesh's attribute. Every corner has a `position`, and v runs up the image. */
  channels: Record<string, Channel>
}

export function trianglesIn(starts: Int32Array, faces: Iterable<number>): number {
  let triangles = 0
  for (const face of faces) triangles += Math.max(0, starts[face + 1] - starts[face] - 2)
  return triangles
}

/** Gives corners with equal values one vertex, as an engine's importer does. */
class Welder {
  count = 0
  private readonly channels: Channel[]
  private readonly stride: number
  private readonly floats: Float32Array
  private readonly bits: Int32Array
  /** A hash table, at most half full, of vertices counted from 1. */
  private readonly table: Int32Array

  constructor(channels: Channel[], corners: number) {
    this.channels = channels
    this.stride = sumOf(channels, ({ size }) => size)
    this.floats = new Float32Array(corners * this.stride)
    this.bits = new Int32Array(this.floats.buffer)
    this.table = new Int32Array(2 ** Math.ceil(Math.log2(corners * 2)))
  }

  vertexOf(corner: number): number {
    const { floats, bits, table, stride } = this
    const start = this.count * stride
    let at = start
    for (const { size, values, indices } of this.channels) {
      const first = indices[corner] * size
      // Adding 0 turns -0 into 0.
      for (let k = 0; k < size; k++) floats[at++] = first < 0 ? 0 : values[first + k] + 0
    }
    let hash = 0
    for (let i = start; i < at; i++) {
      hash = Math.imul(hash ^ bits[i], 0x9e3779b1)
      hash ^= hash >>> 15
    }
    for (; ; hash++) {
      const slot = hash & (table.length - 1)
      if (table[slot] === 0) return (table[slot] = ++this.count) - 1
      const other = (table[slot] - 1) * stride
      let same = 0
      while (same < stride && bits[other + same] === bits[start + same]) same++
      if (same === stride) return table[slot] - 1
    }
  }

  valuesOf(channel: number): Float32Array {
    const { floats, stride, count, channels } = this
    const { size } = channels[channel]
    const offset = sumOf(channels.slice(0, channel), (before) => before.size)
    const data = new Float32Array(count * size)
    for (let i = 0; i < count; i++) for (let k = 0; k < size; k++) data[i * size + k] = floats[i * stride + offset + k]
    return data
  }
}

/** By Newell's method, which also works for polygons that are concave or not planar. Its length is twice the area. */
export function polygonNormal({ values, indices }: Channel, first: number, count: number): Vec3 {
  let [x, y, z] = [0, 0, 0]
  for (let i = 0; i < count; i++) {
    const a = indices[first + i] * 3
    const b = indices[first + ((i + 1) % count)] * 3
    x += (values[a + 1] - values[b + 1]) * (values[a + 2] + values[b + 2])
    y += (values[a + 2] - values[b + 2]) * (values[a] + values[b])
    z += (values[a] - values[b]) * (values[a + 1] + values[b + 1])
  }
  return [x, y, z]
}

/** Projects a polygon to 2D along the dominant axis of its normal, so that its corners run anticlockwise. */
function flattened(position: Channel, first: number, count: number): number[] {
  const { values, indices } = position
  const [x, y, z] = polygonNormal(position, first, count)
  const largest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z))
  const axis = Math.abs(x) === largest ? 0 : Math.abs(y) === largest ? 1 : 2
  const sign = (axis === 0 ? x : axis === 1 ? y : z) < 0 ? -1 : 1
  const points: number[] = []
  for (let i = first; i < first + count; i++) {
    points.push(sign * values[indices[i] * 3 + ((axis + 1) % 3)], values[indices[i] * 3 + ((axis + 2) % 3)])
  }
  return points
}

/** Twice the signed area of the triangle `a`, `b`, `c`, which is positive if it winds anticlockwise. */
function signedArea(points: number[], a: number, b: number, c: number): number {
  const [ax, ay] = [points[a * 2], points[a * 2 + 1]]
  return (points[b * 2] - ax) * (points[c * 2 + 1] - ay) - (points[b * 2 + 1] - ay) * (points[c * 2] - ax)
}

/** Adds the triangles that ear clipping leaves out for having no area in the plane, though they may have some in space. */
function completed(corners: number[], count: number): number[] {
  const used = new Set(corners)
  const start = corners[0] ?? 0
  for (let step = 1, kept = start; step < count; step++) {
    const [corner, next] = [(start + step) % count, (start + step + 1) % count]
    if (used.has(corner)) kept = corner
    else if (next !== kept) corners.push(kept, corner, next)
  }
  while (corners.length < (count - 2) * 3) corners.push(start)
  return corners.slice(0, (count - 2) * 3)
}

/**
 * Cuts a polygon of n corners into n − 2 triangles, and keeps its winding. Returns null if a fan from its first corner
 * will do.
 */
function cut(position: Channel, first: number, count: number): number[] | null {
  const points = flattened(position, first, count)
  let fanHolds = true
  for (let i = 2; i < count && fanHolds; i++) fanHolds = !(signedArea(points, 0, i - 1, i) < 0)
  if (fanHolds) return null
  // A quad that folds over along both diagonals is twisted, and either will do.
  if (count === 4) return signedArea(points, 1, 2, 3) < 0 || signedArea(points, 1, 3, 0) < 0 ? null : [1, 2, 3, 1, 3, 0]
  checkCount('corners in one concave polygon', count)
  // An outline that keeps returning to the same points has no inside, and ear clipping would take cubic time over it.
  if (new Set(position.indices.subarray(first, first + count)).size < count / 2) return null
  const corners = earcut(points)
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = corners.slice(i, i + 3)
    if (signedArea(points, a, b, c) < 0) corners.splice(i, 3, a, c, b)
  }
  return corners.length === (count - 2) * 3 ? corners : completed(corners, count)
}

/** `faces` are indices of polygons that have three corners or more. A channel that none of them uses is left out. */
export function triangulated({ starts, channels }: Polygons, faces: number[]): Mesh {
  const used = Object.entries(channels).filter(([, { indices }]) => faces.some((face) => indices[starts[face]] >= 0))
  const triangles = trianglesIn(starts, faces)
  const welder = new Welder(
    used.map(([, channel]) => channel),
    triangles + 2 * faces.length,
  )
  const wide = new Uint32Array(triangles * 3)
  const vertices: number[] = []
  let at = 0
  for (const face of faces) {
    const first = starts[face]
    const count = starts[face + 1] - first
    for (let i = 0; i < count; i++) vertices[i] = welder.vertexOf(first + i)
    const corners = count > 3 ? cut(channels.position, first, count) : null
    if (corners) for (const corner of corners) wide[at++] = vertices[corner]
    for (let i = 2; !corners && i < count; i++) {
      wide[at++] = vertices[0]
      wide[at++] = vertices[i - 1]
      wide[at++] = vertices[i]
    }
  }
  const indices = indexArray(at, welder.count)
  indices.set(wide)
  const attributes: Mesh['attributes'] = {}
  for (const [i, [name, { size }]] of used.entries()) attributes[name] = { size, data: welder.valuesOf(i) }
  const uv = attributes.uv?.data ?? []
  for (let i = 1; i < uv.length; i += 2) uv[i] = 1 - uv[i]
  return { attributes, indices }
}
