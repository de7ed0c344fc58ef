/** Where the tiles lie and what grows on each. Tiles are hexagons with a corner toward the camera. */
import { seededRandom } from '../scene/random.ts'

/** From a tile's centre to a corner, in metres. */
export const TILE_RADIUS = 1
export const TILE_INRADIUS = (TILE_RADIUS * Math.sqrt(3)) / 2

export interface Tile {
  x: number
  z: number
  crop: number
  /** The angle that its plants start at, in radians. */
  turn: number
  /** The sides with no neighbour. Side n faces n × 60° from x toward z. */
  openSides: number[]
}

/** Axial coordinates. */
type Cell = [q: number, r: number]

const SIDES: Cell[] = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
]
const CHANCE_TO_JOIN_A_NEIGHBOUR = 0.4

/** Ring after ring around the centre, so that 7, 19, 37 ... 127 cells make a whole hexagon. */
function spiral(count: number): Cell[] {
  const cells: Cell[] = [[0, 0]]
  for (let ring = 1; cells.length < count; ring++) {
    SIDES.forEach(([q, r], side) => {
      const [stepQ, stepR] = SIDES[(side + 2) % 6]
      for (let step = 0; step < ring; step++) cells.push([q * ring + stepQ * step, r * ring + stepR * step])
    })
  }
  return cells.slice(0, count)
}

/** Crops come in small patches and in near equal shares. Adding tiles leaves the others as they were. */
export function layField(count: number, cropCount: number, seed: number): Tile[] {
  const random = seededRandom(seed)
  const pick = (choices: number[]): number => choices[Math.floor(random() * choices.length)]
  const cells = spiral(count)
  const indexOf = new Map(cells.map((cell, index) => [cell.join(), index]))
  const planted = Array.from({ length: cropCount }, () => 0)
  const tiles: Tile[] = []
  for (const [q, r] of cells) {
    const neighbours = SIDES.map(([stepQ, stepR]) => indexOf.get([q + stepQ, r + stepR].join()))
    const besideIt = neighbours.filter((index) => index !== undefined).flatMap((index) => tiles[index]?.crop ?? [])
    const rarest = [...planted.keys()].filter((crop) => planted[crop] === Math.min(...planted))
    const joins = tiles.length >= cropCount && random() < CHANCE_TO_JOIN_A_NEIGHBOUR
    const crop = pick(joins ? besideIt : rarest)
    planted[crop]++
    tiles.push({
      x: TILE_INRADIUS * (2 * q + r),
      z: 1.5 * TILE_RADIUS * r,
      crop,
      turn: random() * 2 * Math.PI,
      openSides: [...SIDES.keys()].filter((side) => neighbours[side] === undefined),
    })
  }
  return tiles
}
