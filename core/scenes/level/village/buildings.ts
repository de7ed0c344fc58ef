/** The village's buildings. Each stands on the origin, with its front toward +z. */
import type { Vec3 } from '../../../base/vectors.ts'
import { block, panel, put, revolved, type Face } from './solids.ts'

export const TIMBER = '#5b3d32'
const STONE = '#a1958f'
const LAMPLIGHT = '#ffd27d'
const DARK_GLASS = '#4a5680'
const STOREY = 2.7

/** A model in two parts. `glow` holds what is lit from within, and is drawn with an unlit material. */
export interface Glowing {
  body: Face[]
  glow: Face[]
}

function gabledRoof([width, rise, depth]: Vec3, wall: string, tiles: string): Face[] {
  const eaves = 0.45
  const slope = Math.hypot(width / 2, rise)
  const degrees = (Math.atan2(rise, width / 2) * 180) / Math.PI
  const slab = put(block([slope + eaves, 0.16, depth + 2 * eaves], tiles), [-(slope + eaves) / 2, 0, 0])
  const gable: Face = {
    corners: [
      [-width / 2, 0, depth / 2],
      [width / 2, 0, depth / 2],
      [0, rise, depth / 2],
    ],
    color: wall,
  }
  const half = [gable, ...put(slab, [0, rise, 0], 0, 0, degrees)]
  return [
    ...half,
    ...put(half, [0, 0, 0], 180),
    ...put(block([0.3, 0.2, depth + 2.2 * eaves], TIMBER), [0, rise + 0.04, 0]),
  ]
}

function addWindow({ body, glow }: Glowing, at: Vec3, turn: number, isLit: boolean): void {
  const frame = [...put(panel(1, 1.25, TIMBER), [0, 0, 0.02]), ...put(block([1.2, 0.1, 0.3], TIMBER), [0, -0.05, 0.1])]
  const panes = [-0.21, 0.21].flatMap((x) =>
    [0.12, 0.66].flatMap((y) => put(panel(0.35, 0.47, isLit ? LAMPLIGHT : DARK_GLASS), [x, y, 0.05])),
  )
  body.push(...put(frame, at, turn))
  ;(isLit ? glow : body).push(...put(panes, at, turn))
}

export const HOUSE_DEPTH = 6

export function house(width: number, storeys: number, wall: string, tiles: string, random: () => number): Glowing {
  const height = storeys * STOREY
  const [x, z] = [width / 2, HOUSE_DEPTH / 2]
  const made: Glowing = { body: [], glow: [] }
  made.body.push(
    ...block([width + 0.14, 0.6, HOUSE_DEPTH + 0.14], STONE),
    ...put(block([width, height - 0.6, HOUSE_DEPTH], wall).slice(0, 4), [0, 0.6, 0]),
    ...put(gabledRoof([width, width * 0.5, HOUSE_DEPTH], wall, tiles), [0, height, 0]),
    ...put(block([0.7, width * 0.5 + 0.3, 0.7], STONE), [x * 0.5, height + 0.4, -1]),
    ...put(block([1.15, 2.05, 0.24], '#7b4a35'), [-x / 2, 0, z]),
    ...put(block([1.7, 0.1, 0.9], tiles), [-x / 2, 2.3, z + 0.35], 0, 18),
    ...[-x, x].flatMap((side) => [-z, z].flatMap((end) => put(block([0.24, height, 0.24], TIMBER), [side, 0, end]))),
  )
  for (let storey = 0; storey < storeys; storey++) {
    const y = storey * STOREY + 1
    made.body.push(...put(block([width + 0.3, 0.2, HOUSE_DEPTH + 0.3], TIMBER), [0, (storey + 1) * STOREY - 0.2, 0]))
    addWindow(made, [x / 2, y, z], 0, true)
    if (storey > 0) addWindow(made, [-x / 2, y, z], 0, random() < 0.5)
    for (const side of [-1, 1]) addWindow(made, [side * x, y, 0.8], side * 90, random() < 0.5)
  }
  addWindow(made, [0, height + 0.35, z], 0, random() < 0.4)
  return made
}

export function clockTower(): Glowing {
  const wall = '#d9c3a5'
  const body = [
    ...revolved(4, [
      [4, 0, STONE],
      [3.7, 3, STONE],
      [3.3, 3.2, wall],
      [3.1, 14, TIMBER],
      [3.8, 14.5, wall],
      [3.8, 18.5, TIMBER],
      [4.5, 18.7, '#3f7480'],
      [1.8, 21.5, '#3f7480'],
      [0, 27, ''],
    ]),
    ...put(block([2, 2.8, 0.5], TIMBER), [0, 0, 2.7]),
    ...put(panel(0.2, 1.2, TIMBER), [0, 16.5, 2.85]),
    ...put(panel(0.22, 0.85, TIMBER), [0, 16.5, 2.85], 0, 0, 140),
  ]
  const glow = put(
    revolved(14, [
      [1.5, 0, LAMPLIGHT],
      [0, 0, ''],
    ]),
    [0, 16.5, 2.76],
    0,
    90,
  )
  const made = { body, glow }
  for (const y of [6, 10]) addWindow(made, [0, y, 2.32], 0, true)
  return made
}
