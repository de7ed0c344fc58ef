/** The village's people, trees and furniture. Each stands on the origin. */
import { vec3 } from 'gl-matrix'
import type { Vec3 } from '../../../base/vectors.ts'
import { TIMBER, type Glowing } from './buildings.ts'
import { block, panel, put, revolved, type Face } from './solids.ts'

const IRON = '#33303f'
const PLANK = '#b5834f'
const SKIN = '#f0bd96'

export function villager(coat: string, hat: string): Face[] {
  const side = (sign: number): Face[] => [
    ...put(block([0.13, 0.5, 0.16], IRON), [sign * 0.11, 0, sign * 0.06]),
    ...put(block([0.11, 0.55, 0.12], coat), [sign * 0.22, 1.27, 0], 0, sign * 12, sign * -166),
  ]
  return [
    ...side(1),
    ...side(-1),
    ...revolved(7, [
      [0, 0.45, coat],
      [0.3, 0.45, coat],
      [0.2, 0.95, coat],
      [0.23, 1.25, coat],
      [0.08, 1.34, SKIN],
      [0.16, 1.44, SKIN],
      [0.16, 1.58, hat],
      [0.3, 1.58, hat],
      [0.14, 1.66, hat],
      [0, 1.82, ''],
    ]),
  ]
}

export function hero(): Face[] {
  const [cloak, gold] = ['#d8382e', '#f2c14e']
  return [
    ...villager(cloak, cloak),
    ...revolved(7, [
      [0, 0.5, cloak],
      [0.48, 0.42, cloak],
      [0.35, 1.27, gold],
      [0.1, 1.37, ''],
    ]).map((face) => put([face], [0, 0, -0.08])[0]),
    ...revolved(7, [
      [0, 1.6, cloak],
      [0.42, 1.6, cloak],
      [0.16, 1.7, cloak],
      [0, 2.2, ''],
    ]),
    ...put(
      revolved(5, [
        [0.03, 0, TIMBER],
        [0.03, 2.05, gold],
        [0.11, 2.2, gold],
        [0, 2.42, ''],
      ]),
      [0.55, 0, 0.15],
    ),
  ]
}

export const LAMP_HEIGHT = 3.3
/** The lantern hangs this far along +x from the post. */
export const LAMP_REACH = 0.8

export function lampPost(): Glowing {
  const lantern: Vec3 = [LAMP_REACH, LAMP_HEIGHT, 0]
  return {
    body: [
      ...revolved(6, [
        [0.17, 0, IRON],
        [0.14, 0.6, IRON],
        [0.06, 0.8, IRON],
        [0.05, 4, IRON],
        [0, 4.2, ''],
      ]),
      ...put(block([LAMP_REACH + 0.3, 0.06, 0.06], IRON), [LAMP_REACH / 2, 3.8, 0]),
      ...put(
        revolved(4, [
          [0, 0.22, IRON],
          [0.3, 0.22, IRON],
          [0, 0.52, ''],
        ]),
        lantern,
      ),
    ],
    // Faces outward only, so that the light inside shines through it.
    glow: put(
      revolved(4, [
        [0, -0.2, '#ffe3a1'],
        [0.13, -0.2, '#ffe3a1'],
        [0.22, 0.22, ''],
      ]),
      lantern,
    ),
  }
}

export function barrel(): Face[] {
  return revolved(9, [
    [0.33, 0, PLANK],
    [0.39, 0.2, IRON],
    [0.4, 0.27, PLANK],
    [0.4, 0.68, IRON],
    [0.39, 0.75, PLANK],
    [0.33, 0.95, TIMBER],
    [0, 0.93, ''],
  ])
}

export function crates(): Face[] {
  const crate = [
    ...block([0.74, 0.78, 0.74], PLANK),
    ...[0, 0.7].flatMap((y) => put(block([0.8, 0.1, 0.8], TIMBER), [0, y, 0])),
  ]
  return [...crate, ...put(crate, [0.1, 0, 0.9], 12), ...put(crate, [0, 0.8, 0.4], 35)]
}

export function stall(stripe: string): Face[] {
  const fruit = ['#e8622c', '#f2c14e', '#8fb447', '#c93a4a']
  return [
    ...put(block([2.6, 0.85, 0.9], PLANK), [0, 0, 0.4]),
    ...[-1.3, 1.3].flatMap((x) =>
      [-0.8, 0.85].flatMap((z) => put(block([0.09, 2.45 - z * 0.28, 0.09], TIMBER), [x, 0, z])),
    ),
    ...[0, 1, 2, 3, 4, 5, 6].flatMap((i) =>
      put(block([0.42, 0.04, 2.3], i % 2 ? '#f6ead2' : stripe), [(i - 3) * 0.42, 2.45, 0.1], 0, 16),
    ),
    ...fruit.flatMap((color, i) =>
      put(
        revolved(6, [
          [0.28, 0, color],
          [0.2, 0.17, color],
          [0, 0.26, ''],
        ]),
        [(i - 1.5) * 0.62, 0.85, 0.45],
      ),
    ),
  ]
}

export function well(): Face[] {
  const stone = '#b3a79f'
  return [
    ...revolved(10, [
      [1, 0, stone],
      [1, 0.8, '#cfc3b6'],
      [0.75, 0.8, stone],
      [0.75, 0.45, '#35507a'],
      [0, 0.45, ''],
    ]),
    ...[-0.87, 0.87].flatMap((x) => put(block([0.13, 1.5, 0.13], TIMBER), [x, 0.8, 0])),
    ...revolved(4, [
      [0, 2.25, TIMBER],
      [1.6, 2.25, '#b9503a'],
      [0, 3.1, ''],
    ]),
  ]
}

/** A line of flags that sags from -x to +x, about the origin. */
export function bunting(span: number): Face[] {
  const colors = ['#e2553f', '#f2c14e', '#4f9fb0', '#f6ead2']
  const count = Math.round(span / 0.55)
  const at = (flag: number, drop = 0): Vec3 => {
    const along = flag / count
    return [(along - 0.5) * span, -3.2 * along * (1 - along) - drop, 0]
  }
  const front = Array.from({ length: count }, (_, i): Face[] => [
    { corners: [at(i, 0.025), at(i + 1, 0.025), at(i + 1), at(i)], color: TIMBER },
    { corners: [at(i + 0.5, 0.5), at(i + 0.85, 0.025), at(i + 0.15, 0.025)], color: colors[i % colors.length] },
  ]).flat()
  return [...front, ...front.map((face) => ({ ...face, corners: [...face.corners].reverse() }))]
}

export function screenFrame(width: number, height: number): Face[] {
  return [
    ...[-width / 2, width / 2].flatMap((x) => put(block([0.08, height, 0.08], IRON), [x, 0, 0])),
    ...[0.2, height].flatMap((y) => put(block([width + 0.08, 0.07, 0.08], IRON), [0, y, 0])),
  ]
}

export function trunk(): Face[] {
  const bough = revolved(5, [
    [0.11, 0, TIMBER],
    [0.03, 1.9, ''],
  ])
  return [
    ...revolved(6, [
      [0.34, 0, TIMBER],
      [0.21, 0.4, TIMBER],
      [0.16, 2.6, TIMBER],
      [0.04, 4.4, ''],
    ]),
    ...[0, 125, 235].flatMap((turn, i) => put(bough, [0, 2 + 0.25 * i, 0], turn, 40)),
  ]
}

/** Leaf cards around a sphere. They take the sphere's normals, so that the crown is lit as one round mass. */
export function crown(colors: string[], random: () => number): Face[] {
  const [center, count]: [Vec3, number] = [[0, 4.2, 0], 22]
  const card = put(panel(2.2, 2.2, ''), [0, -1.1, 1.15])
  return Array.from({ length: count }, (_, i) => {
    const tip = (Math.asin(1 - (2 * i + 1) / count) * 180) / Math.PI
    const [{ corners }] = put(
      put(card, [0, 0, 0], 0, 0, 360 * random()),
      center,
      i * 137.5,
      tip + 30 * (random() - 0.5),
    )
    return {
      corners,
      color: colors[i % colors.length],
      uvs: [
        [0, 1],
        [1, 1],
        [1, 0],
        [0, 0],
      ],
      normals: corners.map(
        (corner) => vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], corner, [0, 3.4, 0])) as Vec3,
      ),
    }
  })
}
