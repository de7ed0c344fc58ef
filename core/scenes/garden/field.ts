/** Where the tiles lie and what grows on each. */
import { InputError } from '../../base/errors.ts'
import { seededRandom } from '../../base/random.ts'

export const MAX_TILES = 2000

/** Axial coordinates for hexagons; column and row for squares. */
type Cell = [q: number, r: number]

export interface TileShape {
  /** From the centre to a corner and to an edge, in metres. */
  radius: number
  inradius: number
  /** The step to the neighbour on each side. Side 0 faces x, and the others follow toward z. */
  sides: Cell[]
  centerOf(cell: Cell): { x: number; z: number }
  cellAt(column: number, row: number): Cell
}

/** Both are 2 m from back to front, which is what a ground texture spans. A hexagon has a corner toward the front. */
export const TILE_SHAPES: Record<FieldGrid['shape'], TileShape> = {
  hexagonal: {
    radius: 1,
    inradius: Math.sqrt(3) / 2,
    sides: [
      [1, 0],
      [0, 1],
      [-1, 1],
      [-1, 0],
      [0, -1],
      [1, -1],
    ],
    centerOf: ([q, r]) => ({ x: (Math.sqrt(3) / 2) * (2 * q + r), z: 1.5 * r }),
    cellAt: (column, row) => [column - Math.floor(row / 2), row],
  },
  square: {
    radius: Math.SQRT2,
    inradius: 1,
    sides: [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ],
    centerOf: ([q, r]) => ({ x: 2 * q, z: 2 * r }),
    cellAt: (column, row) => [column, row],
  },
}

export interface FieldGrid {
  shape: 'hexagonal' | 'square'
  columns: number | null
  rows: number | null
}

export interface Tile {
  x: number
  z: number
  crop: number
  /** The angle that its plants start at, in radians. */
  turn: number
  /** The sides with no neighbour. */
  openSides: number[]
}

const CHANCE_TO_JOIN_A_NEIGHBOUR = 0.4

/** A corner's x and z, from the tile's centre. Side n runs from corner n to corner n + 1. */
export function cornerOf({ sides, radius }: TileShape, index: number, share = 1): [number, number] {
  const angle = ((index - 0.5) * 2 * Math.PI) / sides.length
  return [Math.cos(angle) * radius * share, Math.sin(angle) * radius * share]
}

/** Ring after ring around the centre, so that 7, 19, 37 ... 127 cells make a whole hexagon. */
function spiral(count: number): Cell[] {
  const { sides } = TILE_SHAPES.hexagonal
  const cells: Cell[] = [[0, 0]]
  for (let ring = 1; cells.length < count; ring++) {
    sides.forEach(([q, r], side) => {
      const [stepQ, stepR] = sides[(side + 2) % 6]
      for (let step = 0; step < ring; step++) cells.push([q * ring + stepQ * step, r * ring + stepR * step])
    })
  }
  return cells.slice(0, count)
}

function cellsOf(tiles: number, { shape, columns, rows }: FieldGrid): Cell[] {
  if (shape === 'hexagonal' && columns === null && rows === null) return spiral(tiles)
  const count = columns !== null && rows !== null ? columns * rows : tiles
  if (count > MAX_TILES) {
    throw new InputError(`grid.columns and grid.rows make ${count} tiles; the limit is ${MAX_TILES}`)
  }
  const across = columns ?? Math.ceil(rows === null ? Math.sqrt(count) : count / rows)
  const down = Math.min(count, rows ?? Math.ceil(count / across))
  return Array.from({ length: count }, (_, i) => {
    // If only `rows` is set, the grid is filled column by column, so that it has exactly that many rows.
    const [column, row] =
      columns === null && rows !== null ? [Math.floor(i / down), i % down] : [i % across, Math.floor(i / across)]
    return TILE_SHAPES[shape].cellAt(column - Math.floor(across / 2), row - Math.floor(down / 2))
  })
}

/** Crops come in small patches and in near equal shares. Adding tiles to a spiral leaves the others as they were. */
export function layField(count: number, grid: FieldGrid, cropCount: number, seed: number): Tile[] {
  const shape = TILE_SHAPES[grid.shape]
  const random = seededRandom(seed)
  const pick = (choices: number[]): number => choices[Math.floor(random() * choices.length)]
  const cells = cellsOf(count, grid)
  const indexOf = new Map(cells.map((cell, index) => [cell.join(), index]))
  const planted = Array.from({ length: cropCount }, () => 0)
  const tiles: Tile[] = []
  for (const [q, r] of cells) {
    const neighbours = shape.sides.map(([stepQ, stepR]) => indexOf.get([q + stepQ, r + stepR].join()))
    const besideIt = neighbours.filter((index) => index !== undefined).flatMap((index) => tiles[index]?.crop ?? [])
    const rarest = [...planted.keys()].filter((crop) => planted[crop] === Math.min(...planted))
    const joins = tiles.length >= cropCount && random() < CHANCE_TO_JOIN_A_NEIGHBOUR
    const crop = pick(joins ? besideIt : rarest)
    planted[crop]++
    tiles.push({
      ...shape.centerOf([q, r]),
      crop,
      turn: random() * 2 * Math.PI,
      openSides: [...shape.sides.keys()].filter((side) => neighbours[side] === undefined),
    })
  }
  return tiles
}
