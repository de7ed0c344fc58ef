/** The quads that a sprite renderer or a tile map draws, in the space of its object. */
import { mat4, type ReadonlyMat4 } from 'gl-matrix'
import { oncePer } from '../../../../core/base/cache.ts'
import type { Rect } from '../../../../core/base/image.ts'
import type { Vec3 } from '../../../../core/base/vectors.ts'
import { product } from '../../model/matrices.ts'
import type { SceneObject } from './scene-object.ts'
import type { SpriteAsset, SpriteAssets } from './sprite-assets.ts'

export interface SpritePart {
  asset: SpriteAsset
  region: Rect
  /** Its left, bottom, width and height about the sprite's pivot, in units. */
  place: number[]
  objectFromSprite: ReadonlyMat4
  tint: number[]
  /** A tile, or one of a sliced or tiled sprite's pieces. */
  isScenery: boolean
}

/** A stretch of a sprite along one axis, in units: where it is read from, and where it is drawn. */
interface Span {
  from: [start: number, length: number]
  to: [start: number, length: number]
}

const WHITE = [1, 1, 1, 1]
/** `SpriteDrawMode`, and `SpriteTileMode`. */
const [SIMPLE, TILED, ADAPTIVE] = [0, 2, 1]
/** Unity too gives up tiling a sprite where that would take too many vertices. */
const MAX_TILES = 16_384
/** `GridLayout.CellLayout`. */
const [HEXAGON, ISOMETRIC, Z_AS_Y] = [1, 2, 3]
const SWIZZLES = ['xyz', 'xzy', 'yxz', 'yzx', 'zxy', 'zyx']
const TILE_FIELDS = [
  'first.x',
  'first.y',
  'first.z',
  ...['Sprite', 'Matrix', 'Color'].map((kind) => `second.m_Tile${kind}Index`),
]

function wholePart(asset: SpriteAsset, objectFromSprite: ReadonlyMat4, tint: number[], isScenery: boolean): SpritePart {
  const { region, pivot, units } = asset
  const place = [-pivot[0] * units[0], (pivot[1] - 1) * units[1], ...units]
  return { asset, region, place, objectFromSprite, tint, isScenery }
}

/** The borders keep their size unless they do not fit. The middle is drawn in `copies` parts, the last one cut. */
function spansOf(units: number, first: number, last: number, size: number, copies: number): Span[] {
  const squeeze = Math.min(1, size / (first + last))
  const [start, end, middle] = [first * squeeze, size - last * squeeze, units - first - last]
  const step = (end - start) / copies
  const repeats = Array.from({ length: Math.ceil(copies - 1e-4) }, (_, i): Span => {
    const share = Math.min(1, copies - i)
    return { from: [first, middle * share], to: [start + i * step, step * share] }
  })
  const spans: Span[] = [
    { from: [0, first], to: [0, start] },
    ...repeats,
    { from: [units - last, last], to: [end, size - end] },
  ]
  return spans.filter(({ from, to }) => from[1] > 0 && to[1] > 0)
}

export async function rendererParts(renderer: SceneObject, assets: SpriteAssets): Promise<SpritePart[]> {
  const reference = renderer.asset('m_Sprite')
  const asset = reference && (await assets.at(reference))
  if (!asset) return []
  const mode = renderer.number('m_DrawMode', SIMPLE)
  const signed = mode === SIMPLE ? asset.units : renderer.numbers('m_Size', 'xy', [1, 1])
  const [x, y] = ['m_FlipX', 'm_FlipY'].map(
    (key, axis) => (renderer.flag(key, false) ? -1 : 1) * Math.sign(signed[axis]),
  )
  const whole = wholePart(asset, mat4.fromScaling([], [x, y, 1]), renderer.numbers('m_Color', 'rgba', WHITE), false)
  if (mode === SIMPLE) return [whole]

  const { units, border, pivot, region } = asset
  const size = signed.map(Math.abs)
  const fitting = [0, 1].map((axis) => {
    const borders = border[axis] + border[axis + 2]
    const copies = Math.max(0, size[axis] - borders) / (units[axis] - borders)
    if (renderer.number('m_SpriteTileMode', 0) !== ADAPTIVE) return copies
    return Math.max(1, Math.ceil(copies - renderer.number('m_AdaptiveModeThreshold', 0.5)))
  })
  const isTiled = mode === TILED && Math.max(1, fitting[0]) * Math.max(1, fitting[1]) <= MAX_TILES
  const [columns, rows] = [0, 1].map((axis) =>
    spansOf(units[axis], border[axis], border[axis + 2], size[axis], isTiled ? fitting[axis] : 1),
  )
  const [across, down] = [region.width / units[0], region.height / units[1]]
  return rows.flatMap((row) =>
    columns.map((column) => ({
      ...whole,
      region: {
        x: region.x + column.from[0] * across,
        y: region.y + region.height - (row.from[0] + row.from[1]) * down,
        width: column.from[1] * across,
        height: row.from[1] * down,
      },
      place: [column.to[0] - pivot[0] * size[0], row.to[0] + (pivot[1] - 1) * size[1], column.to[1], row.to[1]],
      isScenery: rows.length * columns.length > 1,
    })),
  )
}

function matrixAt(holder: SceneObject, path: string): mat4 {
  return Array.from(mat4.create(), (usual, i) => holder.number(`${path}.e${i % 4}${i >> 2}`, usual))
}

/** Gives the place of a cell's anchor in the tile map's own space. */
function cellPlacer(map: SceneObject, grid: SceneObject | undefined): (cell: number[]) => Vec3 {
  const anchor = map.numbers('m_TileAnchor', 'xyz', [0.5, 0.5, 0])
  const size = grid?.numbers('m_CellSize', 'xyz', [1, 1, 0]) ?? [1, 1, 0]
  const gap = grid?.numbers('m_CellGap', 'xyz', [0, 0, 0]) ?? [0, 0, 0]
  const layout = grid?.number('m_CellLayout', 0)
  const axes = (SWIZZLES[grid?.number('m_CellSwizzle', 0) ?? 0] ?? 'xyz').split('').map((axis) => 'xyz'.indexOf(axis))
  return (cell) => {
    const [x, y, z] = cell.map((index, axis) => index + anchor[axis])
    let shares = [x, y, z]
    if (layout === HEXAGON) shares = [x + (cell[1] & 1) / 2, 0.75 * y, z]
    if (layout === ISOMETRIC || layout === Z_AS_Y)
      shares = [(x - y) / 2, (x + y + (layout === Z_AS_Y ? z * size[2] : 0)) / 2, z]
    return axes.map((axis) => shares[axis] * (size[axis] + gap[axis])) as Vec3
  }
}

/** In the order of the renderer's Sort Order: 0 starts at the bottom left, 1 bottom right, 2 top left, 3 top right. */
export async function tileParts(
  map: SceneObject,
  grid: SceneObject | undefined,
  sortOrder: number,
  assets: SpriteAssets,
): Promise<SpritePart[]> {
  const entry = (list: string, index: number): string => `m_Tile${list}Array.Array.data[${index}].m_Data`
  const [orientation, color] = [matrixAt(map, 'm_TileOrientationMatrix'), map.numbers('m_Color', 'rgba', WHITE)]
  const matrixOf = oncePer((index: number) => product(orientation, matrixAt(map, entry('Matrix', index))))
  const tintOf = oncePer((index: number) =>
    map.numbers(entry('Color', index), 'rgba', WHITE).map((part, k) => part * color[k]),
  )
  const tiles = map.numbersOfItems('m_Tiles', TILE_FIELDS)
  const sprites = new Map<number, SpriteAsset | undefined>()
  for (const index of new Set(tiles.map((tile) => tile[3]))) {
    const reference = map.asset(entry('Sprite', index))
    sprites.set(index, reference && (await assets.at(reference)))
  }
  const [rightward, upward] = [sortOrder & 1 ? -1 : 1, sortOrder & 2 ? -1 : 1]
  const placeOf = cellPlacer(map, grid)
  return tiles
    .sort((a, b) => a[2] - b[2] || upward * (a[1] - b[1]) || rightward * (a[0] - b[0]))
    .flatMap(([x, y, z, sprite, matrix, tint]) => {
      const asset = sprites.get(sprite)
      if (!asset) return []
      const objectFromSprite = mat4.fromTranslation([], placeOf([x, y, z]))
      return wholePart(asset, mat4.multiply(objectFromSprite, objectFromSprite, matrixOf(matrix)), tintOf(tint), true)
    })
}
