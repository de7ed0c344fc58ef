/** The cells of a TileMapLayer, or of the older TileMap, in the order in which Godot draws them. */
import type { ReadonlyMat2d } from 'gl-matrix'
import type { Vec2 } from '../../../../../core/base/vectors.ts'
import {
  countIn,
  flagIn,
  numberIn,
  numbersIn,
  packedIn,
  textIn,
  type Properties,
} from '../../../../../core/formats/levels/godot/properties.ts'
import type { Variant } from '../../../../../core/formats/levels/godot/variant.ts'
import type { LoadResource, SceneNode } from '../scene-node.ts'
import { quadsOf, type Pictures, type Quad } from './pictures.ts'
import { IDENTITY, product, scaling, shift, vectorIn } from './space.ts'

/** What every cell of one kind shows, about the cell's middle. */
export interface Tile {
  quads: Quad[]
  /** All that it draws lies within this distance. */
  radius: number
  z: number
  /** How far below the cell's middle it is sorted by. */
  sortOffset: number
  material?: Variant
  /** Set for a tile that is an instance of a scene. */
  scene?: Variant
}

export interface Cell {
  position: Vec2
  tile: Tile
}

/** A cell is six 16-bit numbers: its x and y, its source, its x and y in the atlas, and its alternative. */
const CELL_BYTES = 12
const HEADER_BYTES = 2
/** The top bits of an alternative turn the cell. */
const TURN = { flipsAcross: 1 << 12, flipsDown: 1 << 13, transposes: 1 << 14 }
/** By a tile set's shape, how far apart its rows are. A square one has no offset rows. */
const ROW_PITCHES = [1, 0.5, 1, 0.75]
const TILE_MAP_FORMAT = 2

/** A TileMap draws as a list of layers, before its children. Undefined for cells in Godot 3's format. */
export function layersOf({ name, properties }: SceneNode): SceneNode[] | undefined {
  const numbers = new Set([...properties.keys()].flatMap((key) => /^layer_(\d+)\/tile_data$/.exec(key)?.[1] ?? []))
  if (numberIn(properties, 'format', TILE_MAP_FORMAT) !== TILE_MAP_FORMAT) return undefined
  return [...numbers]
    .sort((a, b) => Number(a) - Number(b))
    .map((number) => {
      const own = new Map<string, Variant>([['use_parent_material', true]])
      for (const key of ['tile_set', 'rendering_quadrant_size', 'self_modulate'])
        own.set(key, properties.get(key) ?? null)
      for (const key of ['tile_data', 'enabled', 'modulate', 'y_sort_enabled', 'y_sort_origin', 'z_index']) {
        own.set(key, properties.get(`layer_${number}/${key}`) ?? null)
      }
      return {
        name: textIn(properties, `layer_${number}/name`) || name,
        type: 'TileMapLayer',
        properties: own,
        children: [],
      }
    })
}

/** Gives a cell's middle. Rows may be offset along x or, with the axes swapped, along y. */
function cellPlacer(tileSet: Properties): (x: number, y: number) => Vec2 {
  const [shape, layout] = ['tile_shape', 'tile_layout'].map((key) => countIn(tileSet, key, 0))
  const [width, height] = vectorIn(tileSet, 'tile_size', 16)
  const pitch = ROW_PITCHES.at(shape) ?? 1
  const isUpright = flagIn(tileSet, 'tile_offset_axis')
  const offsetRows = (x: number, y: number): Vec2 => {
    const byLayout: Vec2[] = [
      [x + (y & 1) / 2, y],
      [x + (~y & 1) / 2, y],
      [x + y / 2, y],
      [x / 2, 2 * y + x],
      [(x + y) / 2, y - x],
      [(x - y) / 2, y + x],
    ]
    // Swapping the axes turns stairs and diamonds that run right into those that run down.
    const [along, row] = byLayout.at(isUpright && layout > 1 ? layout ^ 1 : layout) ?? [x, y]
    return [along, row * pitch]
  }
  return (x, y) => {
    const [across, down] = shape === 0 ? [x, y] : isUpright ? offsetRows(y, x).reverse() : offsetRows(x, y)
    return [(across + 0.5) * width, (down + 0.5) * height]
  }
}

function turned(flipsAcross: boolean, flipsDown: boolean, transposes: boolean): ReadonlyMat2d {
  return product(scaling(flipsAcross ? -1 : 1, flipsDown ? -1 : 1), transposes ? [0, 1, 1, 0, 0, 0] : IDENTITY)
}

/** Undefined for a tile that the source no longer has, which Godot does not draw either. */
async function tileOf(source: Properties, [x, y, stored]: number[], pictures: Pictures): Promise<Tile | undefined> {
  const alternative = stored % TURN.flipsAcross
  const scene = source.get(`scenes/${alternative}/scene`)
  if (scene) return { quads: [], radius: Infinity, z: 0, sortOffset: 0, scene }
  const key = `${x}:${y}/${alternative}`
  const picture = source.has(key) ? await pictures.of(source.get('texture')) : undefined
  if (!picture) return undefined
  const [margins, gap] = [vectorIn(source, 'margins'), vectorIn(source, 'separation')]
  const pitch = vectorIn(source, 'texture_region_size', 16).map((side, k) => side + gap[k])
  const [width, height] = vectorIn(source, `${x}:${y}/size_in_atlas`, 1).map((span, k) => span * pitch[k] - gap[k])
  const origin = vectorIn(source, `${key}/texture_origin`)
  const has = (flag: string): boolean => flagIn(source, `${key}/${flag}`)
  const cellFromPart = product(
    turned(Boolean(stored & TURN.flipsAcross), Boolean(stored & TURN.flipsDown), Boolean(stored & TURN.transposes)),
    shift(-origin[0], -origin[1]),
    turned(has('flip_h'), has('flip_v'), has('transpose')),
    shift(-width / 2, -height / 2),
  )
  const part = { x: margins[0] + x * pitch[0], y: margins[1] + y * pitch[1], width, height }
  const tint = numbersIn(source, `${key}/modulate`, [1, 1, 1, 1])
  return {
    quads: quadsOf(picture, part, cellFromPart).map((quad) => Object.assign(quad, { tint })),
    radius: Math.hypot(width, height) + Math.hypot(...origin),
    z: numberIn(source, `${key}/z_index`, 0),
    sortOffset: numberIn(source, `${key}/y_sort_origin`, 0),
    material: source.get(`${key}/material`),
  }
}

function cellBytesOf(layer: Properties): DataView {
  const bytes = layer.has('tile_data')
    ? packedIn(layer, 'tile_data', Int32Array)
    : packedIn(layer, 'tile_map_data', Uint8Array).subarray(HEADER_BYTES)
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}

export function cellCount(layer: Properties): number {
  return Math.floor(cellBytesOf(layer).byteLength / CELL_BYTES)
}

/** A layer that is sorted by y is one quadrant here, and is sorted with the nodes around it. */
export async function cellsOf(
  layer: Properties,
  pictures: Pictures,
  load: LoadResource,
  isWanted: (cell: Cell) => boolean,
): Promise<Cell[]> {
  const tileSet = flagIn(layer, 'enabled', true) ? (await load(layer.get('tile_set')))?.properties : undefined
  if (!tileSet) return []
  const [view, count] = [cellBytesOf(layer), cellCount(layer)]
  const place = cellPlacer(tileSet)
  const isSorted = flagIn(layer, 'y_sort_enabled')
  const side = countIn(layer, 'rendering_quadrant_size', 16, 1)
  const tiles = new Map<string, Tile | undefined>()
  const cells: (Cell & { x: number; y: number; quadrant: Vec2 })[] = []
  for (let at = 0; at < count * CELL_BYTES; at += CELL_BYTES) {
    const [x, y] = [view.getInt16(at, true), view.getInt16(at + 2, true)]
    const ids = [4, 6, 8, 10].map((offset) => view.getUint16(at + offset, true))
    const key = ids.join()
    if (!tiles.has(key)) {
      const source = await load(tileSet.get(`sources/${ids[0]}`))
      tiles.set(key, source && (await tileOf(source.properties, ids.slice(1), pictures)))
    }
    const tile = tiles.get(key)
    const position = place(x, y)
    if (!tile || !isWanted({ position, tile })) continue
    const quadrant: Vec2 = isSorted ? [0, 0] : place(Math.floor(x / side), Math.floor(y / side))
    cells.push({ position, tile, x, y, quadrant })
  }
  const across = isSorted && flagIn(layer, 'x_draw_order_reversed') ? -1 : 1
  return cells.sort(
    (a, b) => a.quadrant[1] - b.quadrant[1] || b.quadrant[0] - a.quadrant[0] || across * (a.x - b.x) || a.y - b.y,
  )
}
