/** Meshes made of grids of quads, whose triangles can be counted before any is made. */
import { sumOf } from '../../../core/base/lists.ts'
import type { Vec2, Vec3 } from '../../../core/base/vectors.ts'
import type { Mesh } from '../../../core/frame/pass.ts'
import type { Submesh } from '../model/asset.ts'
import { indexArray } from '../model/vertices.ts'

export interface Patch {
  columns: number
  rows: number
  /** Seen from the front, `u` runs from 0 to 1 rightwards and `v` downwards. */
  vertexAt(u: number, v: number): [position: Vec3, normal: Vec3, uv: Vec2]
  /** Its top edge is one point, so its first row has one triangle for each column. */
  isFan?: boolean
  /** The same for its bottom edge. */
  endsInPoint?: boolean
}

/** With `isFlipped`, it is seen from behind. */
export function patchSurface(patches: Patch[], isFlipped: boolean): Submesh {
  const triangles = sumOf(
    patches,
    ({ columns, rows, isFan = false, endsInPoint = false }) =>
      columns * (2 * rows - Number(isFan) - Number(endsInPoint)),
  )
  return { triangles, read: () => meshOf(patches, triangles, isFlipped) }
}

function meshOf(patches: Patch[], triangles: number, isFlipped: boolean): Mesh {
  const count = sumOf(patches, ({ columns, rows }) => (columns + 1) * (rows + 1))
  const [position, normal, uv] = [3, 3, 2].map((size) => ({ size, data: new Float32Array(size * count) }))
  const indices = indexArray(3 * triangles, count)
  let [vertex, corner] = [0, 0]
  const add = (a: number, b: number, c: number): void => {
    indices[corner++] = a
    indices[corner++] = isFlipped ? c : b
    indices[corner++] = isFlipped ? b : c
  }
  for (const patch of patches) {
    for (let row = 0; row <= patch.rows; row++) {
      for (let column = 0; column <= patch.columns; column++, vertex++) {
        const [point, direction, texel] = patch.vertexAt(column / patch.columns, row / patch.rows)
        const scale = (isFlipped ? -1 : 1) / Math.hypot(...direction)
        position.data.set(point, 3 * vertex)
        for (let k = 0; k < 3; k++) normal.data[3 * vertex + k] = direction[k] * scale
        uv.data.set(texel, 2 * vertex)
        if (row === 0 || column === 0) continue
        const above = vertex - patch.columns - 1
        if (row > 1 || !patch.isFan) add(above - 1, vertex - 1, above)
        if (row < patch.rows || !patch.endsInPoint) add(above, vertex - 1, vertex)
      }
    }
  }
  return { attributes: { position, normal, uv }, indices }
}

/** The sine and cosine of a share of a turn. They are exact at each quarter, so that seams and poles close. */
export function sinCos(turns: number): Vec2 {
  const [sin, cos] = [Math.sin(2 * Math.PI * turns), Math.cos(2 * Math.PI * turns)]
  return Number.isInteger(4 * turns) ? [Math.round(sin), Math.round(cos)] : [sin, cos]
}
