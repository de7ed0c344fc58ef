/** The meshes of the ground: one flat tile, and the bank of earth around the field. */
import type { ReadonlyVec3 } from 'gl-matrix'
import type { ColorSpace } from '../scene/color.ts'
import type { Geometry } from '../scene/mesh-scene.ts'
import { TILE_RADIUS, type Tile } from './field.ts'
import { inSpace, paint, shade, triangulate, type Patch, type Vertex } from './shapes.ts'
import { TEXTURE_SPAN } from './soil.ts'

export const BANK_DEPTH = 0.62

/** Side n runs from corner n to corner n + 1. */
function corner(index: number, radius: number): [number, number] {
  const angle = ((index - 0.5) * Math.PI) / 3
  return [Math.cos(angle) * radius, Math.sin(angle) * radius]
}

function geometryOf(patches: Patch[], space: ColorSpace, uvOf?: (position: ReadonlyVec3) => number[]): Geometry {
  const vertices: Vertex[] = []
  const indices: number[] = []
  for (const patch of patches) {
    triangulate(patch, vertices.length, indices)
    vertices.push(...patch.rows.flat())
  }
  const attribute = (size: number, valuesOf: (vertex: Vertex) => number[]): { size: number; data: Float32Array } => ({
    size,
    data: new Float32Array(vertices.flatMap(valuesOf)),
  })
  const attributes = {
    position: attribute(3, ({ position }) => [...position]),
    color: attribute(3, ({ color }) => inSpace(color, space)),
    ...(uvOf && { uv: attribute(2, ({ position }) => uvOf(position)) }),
  }
  return { mesh: { attributes, indices: new Uint16Array(indices) }, first: 0, count: indices.length }
}

/** Darker toward its edge, which draws the lines between tiles whichever way the art is turned. */
export function tileGeometry(space: ColorSpace): Geometry {
  const ring = (radius: number, light: number): Vertex[] =>
    Array.from({ length: radius > 0 ? 6 : 1 }, (_, index) => {
      const [x, z] = corner(index, radius * TILE_RADIUS)
      return { position: [x, 0, z], color: shade([1, 1, 1], light) }
    })
  const patch = { rows: [ring(0, 1), ring(0.95, 1), ring(1, 0.8)], closed: true }
  return geometryOf([patch], space, ([x, , z]) => [0.5 + x / TEXTURE_SPAN, 0.5 + z / TEXTURE_SPAN])
}

/** The sides that the camera can see, and how much light is painted on each. */
const SIDE_LIGHT: Record<number, number> = { 1: 0.8, 2: 1 }
const STRATA: [y: number, color: string][][] = [
  [
    [0, '#83b558'],
    [-0.13, '#6a9f4a'],
  ],
  [
    [-0.13, '#6e4830'],
    [-0.24, '#96673f'],
    [-BANK_DEPTH, '#7d5438'],
  ],
]

export function bankGeometry(tiles: Tile[], space: ColorSpace): Geometry {
  const patches = tiles.flatMap((tile) =>
    tile.openSides
      .filter((side) => side in SIDE_LIGHT)
      .flatMap((side) => {
        const ends = [corner(side, TILE_RADIUS), corner(side + 1, TILE_RADIUS)]
        const rowAt = ([y, hex]: [number, string]): Vertex[] =>
          ends.map(([x, z]) => ({ position: [tile.x + x, y, tile.z + z], color: shade(paint(hex), SIDE_LIGHT[side]) }))
        return STRATA.map((stratum) => ({ rows: stratum.map(rowAt), closed: false }))
      }),
  )
  return geometryOf(patches, space)
}
