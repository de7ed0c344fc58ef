/** The crops, modelled in metres. A plant's root is at the origin, and x points away from the middle of its tile. */
import type { ReadonlyVec3 } from 'gl-matrix'
import { aimed, lathe, leaf, moved, radians, turnedAboutY, whorl, type Leaf, type SurfacePatch } from './shapes.ts'

/** Part of a plant, which scales up from `anchor` once all earlier stages are fully grown. */
export interface CropSection {
  /** From 0 to 5. */
  stage: number
  anchor: ReadonlyVec3
  /** Relative to the anchor. */
  patches: SurfacePatch[]
}

export interface Crop {
  name: string
  /** How far from the middle of the tile its six plants stand. */
  ringRadius: number
  soil: { ridge: string; furrow: string }
  /** `vary(n)` gives a number within n of 0. */
  grow(vary: (max: number) => number): CropSection[]
}

function section(stage: number, anchor: ReadonlyVec3, ...shapes: SurfacePatch[][]): CropSection {
  return { stage, anchor, patches: shapes.flat() }
}

function stem(height: number, radius: number, from: string, to: string): SurfacePatch[] {
  return lathe(3, [
    [radius, 0, from],
    [radius * 0.8, height, to],
  ])
}

/** Rests on the origin. The colours run from the bottom to the top. */
function fruit(sides: number, radius: number, [low, middle, top]: [string, string, string]): SurfacePatch[] {
  return lathe(sides, [
    [0, 0, low],
    [radius * 0.95, radius * 0.55, low],
    [radius * 0.9, radius * 1.45, middle],
    [0, radius * 1.9, top],
  ])
}

function around(heading: number, distance: number, y: number): ReadonlyVec3 {
  return turnedAboutY([distance, y, 0], radians(heading))
}

const corn: Crop = {
  name: 'corn',
  ringRadius: 0.4,
  soil: { ridge: '#cc9e6a', furrow: '#b18051' },
  grow(vary) {
    const blade = (length: number, colors: Leaf['colors']): SurfacePatch[] =>
      leaf({ length, widths: [0.13, 0.115], rise: [62, -28], fold: 0.2, colors })
    const cob = lathe(4, [
      [0, 0, '#6fae3c'],
      [0.056, 0.07, '#eab82a'],
      [0.05, 0.19, '#ffd93a'],
      [0, 0.25, '#fff08a'],
    ])
    const tassel = leaf({ length: 0.15, widths: [0.055], rise: [80, 40], fold: 0.3, colors: ['#c9a83a', '#ffe27a'] })
    return [
      section(
        0,
        [0, 0, 0],
        stem(0.14, 0.028, '#25682f', '#337c33'),
        whorl(2, 90 + vary(12), blade(0.3, ['#1f6632', '#3d9a3c'])),
      ),
      section(
        1,
        [0, 0.14, 0],
        stem(0.16, 0.024, '#337c33', '#459238'),
        whorl(2, 25 + vary(12), blade(0.27, ['#267234', '#4aa93e'])),
      ),
      section(
        2,
        [0, 0.3, 0],
        stem(0.16, 0.021, '#459238', '#5ea63e'),
        whorl(2, 115 + vary(12), blade(0.29, ['#2d7e36', '#5cb843'])),
      ),
      section(
        3,
        [0, 0.46, 0],
        stem(0.16, 0.017, '#5ea63e', '#b5b545'),
        whorl(2, 55 + vary(12), blade(0.22, ['#388c38', '#74c84a'])),
      ),
      section(4, [0, 0.62, 0], whorl(3, vary(60), tassel)),
      section(5, [0, 0.25, 0], aimed(cob, -25 + vary(20), 36)),
      section(5, [0, 0.36, 0], aimed(cob, 175 + vary(20), 32)),
    ]
  },
}

const sunflower: Crop = {
  name: 'sunflower',
  ringRadius: 0.39,
  soil: { ridge: '#c79564', furrow: '#ab784d' },
  grow(vary) {
    const heart = (length: number, colors: Leaf['colors']): SurfacePatch[] =>
      leaf({ length, widths: [length * 0.66, length * 0.5], rise: [40, -25], fold: 0.12, colors })
    const petal = leaf({ length: 0.19, widths: [0.11], rise: [14, 4], fold: 0.1, colors: ['#ffa412', '#ffe63d'] })
    const disc = lathe(8, [
      [0.072, 0.022, '#54290f'],
      [0.045, 0.048, '#7a4219'],
      [0, 0.05, '#a86a26'],
    ])
    const top = 0.47 + vary(0.05)
    const [heading, lean] = [vary(50), 20 + vary(8)]
    return [
      section(
        0,
        [0, 0, 0],
        stem(0.12, 0.022, '#2f7434', '#3f8a38'),
        whorl(2, 90 + vary(15), heart(0.24, ['#2c7538', '#4fa544'])),
      ),
      section(
        1,
        [0, 0.12, 0],
        stem(0.13, 0.02, '#3f8a38', '#52a03e'),
        whorl(2, 15 + vary(15), heart(0.22, ['#31803a', '#5db54a'])),
      ),
      section(2, [0, 0.25, 0], whorl(2, 125 + vary(15), heart(0.2, ['#3a8d3c', '#74c653']))),
      section(3, [0, 0.25, 0], stem(top - 0.25, 0.018, '#52a03e', '#6cb548')),
      section(4, [0, top, 0], aimed(disc, heading, lean)),
      section(5, [0, top, 0], aimed(whorl(11, 0, petal), heading, lean)),
    ]
  },
}

const cabbage: Crop = {
  name: 'cabbage',
  ringRadius: 0.49,
  soil: { ridge: '#ba865a', furrow: '#9e6b44' },
  grow(vary) {
    const wrap = (length: number, rise: Leaf['rise'], colors: Leaf['colors']): SurfacePatch[] =>
      leaf({ length, widths: [length * 0.6, length * 0.78], rise, fold: 0.16, colors })
    const outer = wrap(0.27, [42, 4], ['#2c7062', '#62bd92'])
    const middle = wrap(0.27, [38, 58], ['#2f8462', '#7fd190'])
    const heading = vary(180)
    return [
      section(0, [0, 0.01, 0], whorl(2, heading, outer)),
      section(1, [0, 0.01, 0], whorl(2, heading + 60, outer)),
      section(2, [0, 0.01, 0], whorl(2, heading + 120, outer)),
      section(3, [0, 0.03, 0], whorl(3, heading + 30, middle)),
      section(4, [0, 0.03, 0], whorl(3, heading + 90, wrap(0.28, [28, 92], ['#4e9f74', '#bdeeb4']))),
      section(5, [0, 0.07, 0], fruit(8, 0.115, ['#62b46c', '#b4e68c', '#ecfabc'])),
    ]
  },
}

const tomato: Crop = {
  name: 'tomato',
  ringRadius: 0.45,
  soil: { ridge: '#d0a473', furrow: '#b68758' },
  grow(vary) {
    const sprig = (length: number, colors: Leaf['colors']): SurfacePatch[] =>
      leaf({ length, widths: [length * 0.62], rise: [38, -16], fold: 0.14, colors })
    const ripe = fruit(6, 0.076, ['#b81f24', '#f03c2c', '#ff8a62'])
    const heading = vary(180)
    return [
      section(
        0,
        [0, 0, 0],
        stem(0.13, 0.02, '#25663a', '#2f7a3c'),
        whorl(4, heading, sprig(0.24, ['#226238', '#3f9846'])),
      ),
      section(
        1,
        [0, 0.13, 0],
        stem(0.13, 0.018, '#2f7a3c', '#3d8c40'),
        whorl(4, heading + 45, sprig(0.22, ['#27703a', '#4daa4a'])),
      ),
      section(
        2,
        [0, 0.26, 0],
        stem(0.12, 0.016, '#3d8c40', '#52a046'),
        whorl(3, heading + 10, sprig(0.18, ['#30803e', '#62bc50'])),
      ),
      section(3, [0, 0.38, 0], whorl(3, heading + 70, sprig(0.13, ['#3f9444', '#86d45e']))),
      section(4, around(vary(30), 0.13, 0.16), ripe),
      section(5, around(125 + vary(20), 0.12, 0.25), ripe),
      section(5, around(240 + vary(20), 0.12, 0.21), ripe),
    ]
  },
}

const pumpkin: Crop = {
  name: 'pumpkin',
  ringRadius: 0.49,
  soil: { ridge: '#ba8b63', furrow: '#9d6f4c' },
  grow(vary) {
    const pad = (length: number, colors: Leaf['colors']): SurfacePatch[] =>
      leaf({ length, widths: [length * 0.45, length * 0.7], rise: [58, -8], fold: 0.1, colors })
    const size = 1 + vary(0.16)
    const body = lathe(
      12,
      [
        [0.1, 0, '#b8480f'],
        [0.165, 0.085, '#f07614'],
        [0.13, 0.18, '#ff9c2a'],
        [0.05, 0.205, '#ffb748'],
        [0, 0.185, '#d9701a'],
      ],
      0.1,
    )
    const stalk = lathe(3, [
      [0.028, 0.18, '#3f6428'],
      [0.018, 0.265, '#7d9c42'],
      [0, 0.27, '#a8bd62'],
    ])
    const root: ReadonlyVec3 = [-0.09, 0, 0]
    const whole = moved([...body, ...stalk], ([x, y, z]) => [x * size, y * size, z * size])
    return [
      section(
        0,
        root,
        aimed(pad(0.26, ['#2a6e36', '#55ab46']), 80 + vary(10)),
        aimed(pad(0.26, ['#2a6e36', '#55ab46']), -80 + vary(10)),
      ),
      section(1, root, aimed(pad(0.3, ['#2f7838', '#66b94a']), 180 + vary(15))),
      section(2, root, aimed(pad(0.25, ['#35823a', '#7cc852']), 130 + vary(10))),
      section(3, root, aimed(pad(0.22, ['#3c8c3c', '#8ed35a']), -130 + vary(10))),
      section(
        4,
        [0.06, 0, 0],
        whorl(
          2,
          90 + vary(15),
          leaf({ length: 0.27, widths: [0.15], rise: [20, 0], fold: 0.1, colors: ['#2a6e36', '#5cb048'] }),
        ),
      ),
      section(5, [0.06, 0, 0], aimed(whole, vary(180), 4)),
    ]
  },
}

const tulip: Crop = {
  name: 'tulip',
  ringRadius: 0.46,
  soil: { ridge: '#c08d63', furrow: '#a3714b' },
  grow(vary) {
    const strap = leaf({
      length: 0.27,
      widths: [0.14, 0.12],
      rise: [62, 8],
      fold: 0.22,
      colors: ['#236e48', '#56b565'],
    })
    const blooms = [
      ['#f07ab4', '#ffbcdc', '#fff0f8'],
      ['#6a2cb8', '#9a58e8', '#cfa4ff'],
      ['#d81f5a', '#ff4f7c', '#ff9db4'],
    ]
    const heading = vary(180)
    return [
      section(0, [0, 0, 0], whorl(2, heading, strap)),
      section(1, [0, 0, 0], whorl(2, heading + 90, strap)),
      ...blooms.flatMap(([low, middle, lip], i) => {
        const [toward, lean, height] = [heading + 45 + 120 * i, 20 + vary(4), 0.3 + vary(0.05)]
        const cup = lathe(
          6,
          [
            [0, -0.01, low],
            [0.08, 0.045, middle],
            [0.07, 0.15, lip],
            [0, 0.07, low],
          ],
          0.08,
        )
        const tip = around(toward, height * Math.sin(radians(lean)), height * Math.cos(radians(lean)))
        return [
          section(
            2,
            [0, 0, 0],
            aimed(
              lathe(3, [
                [0, 0, '#2f7d52'],
                [0.016, height, '#7fc468'],
              ]),
              toward,
              lean,
            ),
          ),
          section(3 + i, tip, aimed(cup, toward, lean / 2)),
        ]
      }),
    ]
  },
}

export const crops: Crop[] = [sunflower, cabbage, tomato, corn, tulip, pumpkin]

export const CROP_NAMES = crops.map(({ name }) => name)
