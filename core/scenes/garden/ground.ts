/** The meshes of the ground: one flat tile, and the bank of earth around the field. */
import type { ReadonlyVec3 } from 'gl-matrix'
import type { ColorSpace } from '../../base/color.ts'
import type { Geometry } from '../../scene/mesh-scene.ts'
import { cornerOf, type Tile, type TileShape } from './field.ts'
import { inSpace, srgbOf, radians, shade, triangulate, type SurfacePatch, type Vertex } from './shapes.ts'
import { TEXTURE_SPAN } from './soil.ts'

export const BANK_DEPTH = 0.62

function geometryOf(patches: SurfacePatch[], space: ColorSpace, uvOf?: (position: ReadonlyVec3) => number[]): Geometry {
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
export function tileGeometry(shape: TileShape, space: ColorSpace): Geometry {
  const ring = (radius: number, light: number): Vertex[] =>
    Array.from({ length: radius > 0 ? shape.sides.length : 1 }, (_, index) => {
      const [x, z] = cornerOf(shape, index, radius)
      return { position: [x, 0, z], color: shade([1, 1, 1], light) }
    })
  const patch = { rows: [ring(0, 1), ring(0.95, 1), ring(1, 0.8)], closed: true }
  return geometryOf([patch], space, ([x, , z]) => [0.5 + x / TEXTURE_SPAN, 0.5 + z / TEXTURE_SPAN])
}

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

/** Builds only the sides that face a camera at this yaw. Their vertex colours are lighter on the camera's left. */
export function bankGeometry(tiles: Tile[], shape: TileShape, yaw: number, space: ColorSpace): Geometry {
  const fromRight = (side: number): number => (2 * Math.PI * side) / shape.sides.length + radians(yaw)
  const patches = tiles.flatMap((tile) =>
    tile.openSides
      .filter((side) => Math.sin(fromRight(side)) > 1e-6)
      .flatMap((side) => {
        const ends = [cornerOf(shape, side), cornerOf(shape, side + 1)]
        const light = Math.min(1, 0.9 - 0.2 * Math.cos(fromRight(side)))
        const rowAt = ([y, hex]: [number, string]): Vertex[] =>
          ends.map(([x, z]) => ({ position: [tile.x + x, y, tile.z + z], color: shade(srgbOf(hex), light) }))
        return STRATA.map((stratum) => ({ rows: stratum.map(rowAt), closed: false }))
      }),
  )
  return geometryOf(patches, space)
}
