/** The built-in `lights` scene: a village street at dusk, which runs 80 m along -z from its market square. */
import { vec3 } from 'gl-matrix'
import { workingColor } from '../../../base/color.ts'
import { seededRandom } from '../../../base/random.ts'
import type { Vec3 } from '../../../base/vectors.ts'
import { directionOf } from '../../../scene/angles.ts'
import type { Model, ModelLight, ModelMaterial, ModelNode, ModelPart, ModelTexture } from '../../../scene/model.ts'
import { cobbleColors, cobbleNormals, leafSpray } from './art.ts'
import { clockTower, house, HOUSE_DEPTH, type Glowing } from './buildings.ts'
import * as props from './props.ts'
import { VERTEX_COLOR_MATERIAL, panel, partOf, pose, put, type Face } from './solids.ts'

const tiled = (image: number): ModelTexture => ({ image, wrap: ['repeat', 'repeat'], nearest: false })

const MATERIALS = {
  paint: VERTEX_COLOR_MATERIAL,
  glow: { ...VERTEX_COLOR_MATERIAL, name: 'glow', unlit: true },
  cobbles: { ...VERTEX_COLOR_MATERIAL, name: 'cobbles', texture: tiled(0), normalMap: tiled(1) },
  leaves: { ...VERTEX_COLOR_MATERIAL, name: 'leaves', texture: tiled(2), alpha: 'cutout', doubleSided: true },
  glass: { ...VERTEX_COLOR_MATERIAL, name: 'glass', baseColor: [1, 1, 1, 0.4], alpha: 'blend', doubleSided: true },
} satisfies Record<string, ModelMaterial>

const WALLS = ['#f0dcb8', '#e8b48c', '#c5d2c2', '#f2cf86', '#dcb0ac', '#e9e2d4']
const ROOFS = ['#b9503a', '#566a8c', '#cf7440', '#8a4a48']
const STREET_HALF_WIDTH = 5.5
const COBBLE_TILE_METRES = 3
const [NEAR_END, FAR_END, EDGE] = [14, -84, 22]

/** The z of each house's middle, its width and its storeys. The gaps on the left let the sun across the street. */
const HOUSES: [side: -1 | 1, z: number, width: number, storeys: number][] = [
  [1, 1.5, 6, 2],
  [1, -5.2, 6, 2],
  [1, -11.6, 5.4, 3],
  [1, -22, 6, 2],
  [1, -28.4, 5.4, 2],
  [1, -35, 6, 3],
  [1, -45, 6, 2],
  [1, -52, 5.4, 2],
  [1, -60, 6, 3],
  [-1, -14.5, 6, 2],
  [-1, -26.5, 5.4, 1],
  [-1, -33, 6, 2],
  [-1, -46, 5.4, 2],
  [-1, -58, 6, 2],
]
const TREES = [
  [-7.2, -4.5],
  [-11.5, -1.5],
  [-14, -11],
  [-17.5, -5],
  [-18, -18],
  [-15.5, -24],
  [-7, -20.8],
  [6.4, -17],
  [-6.6, -39.5],
  [6.6, -40],
  [-6.8, -52],
  [-6.5, -69],
  [7, -68],
  [-13, -75],
  [14, -76],
]
const CROWD = [
  [-2.1, -2.6, 250],
  [2.7, -2.6, 110],
  [2.3, -4.2, 60],
  [-0.6, -7.5, 20],
  [0.4, -8, -50],
  [-2.6, -13, 0],
  [2, -17, 170],
  [-1, -23, 10],
  [1.5, -31, 0],
  [-1.8, -42, 180],
]
const COATS = [
  ['#3f7480', '#f2c14e'],
  ['#7a5a9e', '#e9e2d4'],
  ['#d98a3a', '#5b3d32'],
]
/** x, z, and the turn that points the lantern at the street. The first two hold real lights. */
const LAMPS = [
  [-4.6, -9.5, 0],
  [4.7, -19.5, 180],
  [-4.7, -36.5, 0],
  [4.7, -55, 180],
]

function floor([left, right]: number[], [near, far]: number[], color: string): Face {
  const corners: Vec3[] = [
    [left, 0, near],
    [right, 0, near],
    [right, 0, far],
    [left, 0, far],
  ]
  return { corners, color, uvs: corners.map(([x, , z]) => [x / COBBLE_TILE_METRES, z / COBBLE_TILE_METRES]) }
}

function light(
  id: string,
  kind: ModelLight['kind'],
  color: string,
  intensity: number,
  own: Partial<ModelLight>,
): ModelLight {
  const plain = { position: [0, 0, 0] as Vec3, direction: [0, -1, 0] as Vec3, range: null, innerCone: 0, outerCone: 0 }
  return { id, kind, color: workingColor(color, 'linear'), intensity, ...plain, ...own }
}

function lights(): ModelLight[] {
  const lanterns = LAMPS.slice(0, 2).map(([x, z, turn], i) => {
    const position = vec3.transformMat4(
      [0, 0, 0],
      [props.LAMP_REACH, props.LAMP_HEIGHT, 0],
      pose([x, 0, z], turn),
    ) as Vec3
    return light(`lantern-${i + 1}`, 'point', '#ffb257', 8, { position, range: 8 })
  })
  return [
    light('sun', 'directional', '#ffd09a', 1, { direction: directionOf({ yaw: -72, pitch: 33 }) }),
    light('inn-window', 'spot', '#ffcf70', 22, {
      position: [5.1, 4.3, 2.6],
      direction: directionOf({ yaw: 100, pitch: 60 }),
      range: 13,
      innerCone: 0.42,
      outerCone: 0.48,
    }),
    ...lanterns,
  ]
}

export function village(): Model {
  const random = seededRandom(7)
  const parts: ModelPart[] = []
  const nodes: ModelNode[] = []
  const part = (faces: Face[], material: keyof typeof MATERIALS = 'paint'): number =>
    parts.push(partOf(faces, Object.keys(MATERIALS).indexOf(material))) - 1
  const glowing = ({ body, glow }: Glowing): number[] => [part(body), part(glow, 'glow')]
  const stand = (id: string, own: number[], x = 0, z = 0, turn = 0): number =>
    nodes.push({ id, parts: own, worldFromObject: new Float32Array(pose([x, 0, z], turn)) })

  stand('hero', [part(props.hero())], -1.3, 1.6, 15)
  const people = COATS.map(([coat, hat]) => part(props.villager(coat, hat)))
  CROWD.forEach(([x, z, turn], i) => stand(`villager-${i + 1}`, [people[i % people.length]], x, z, turn))
  stand('well', [part(props.well())], -3.9, -3.4, 20)
  stand('stall', [part(props.stall('#3f8f96'))], 4, -3.6, -90)
  stand('crates', [part(props.crates())], 4.6, -7.6)
  const barrel = part(props.barrel())
  ;[
    [2.3, 2.5],
    [4.6, -0.9],
    [3.9, -0.5],
    [-4.6, -16],
  ].forEach(([x, z], i) => stand(`barrel-${i + 1}`, [barrel], x, z))
  stand('glass-frame', [part(props.screenFrame(1.5, 1.9))], -4.7, 0.7, 55)
  stand('glass-pane', [part(put(panel(1.5, 1.7, '#9fdcf0'), [0, 0.2, 0]), 'glass')], -4.7, 0.7, 55)
  const flags = part(put(props.bunting(2 * STREET_HALF_WIDTH), [0, 5.3, 0]))
  ;[-13, -34].forEach((z, i) => stand(`bunting-${i + 1}`, [flags], 0, z))
  const lamp = glowing(props.lampPost())
  LAMPS.forEach(([x, z, turn], i) => stand(`lamp-post-${i + 1}`, lamp, x, z, turn))
  HOUSES.forEach(([side, z, width, storeys], i) => {
    const made = glowing(house(width, storeys, WALLS[i % WALLS.length], ROOFS[i % ROOFS.length], random))
    stand(i === 0 ? 'inn' : `house-${i}`, made, side * (STREET_HALF_WIDTH + HOUSE_DEPTH / 2), z, -90 * side)
  })
  stand('mill', glowing(house(7, 2, WALLS[3], ROOFS[0], random)), -18.5, -31, 20)
  stand('clock-tower', glowing(clockTower()), 0, -74)
  const trunk = part(props.trunk())
  const crowns = [
    ['#f0a03c', '#e07b35', '#f5c04e'],
    ['#93b552', '#729e4c', '#b5c45a'],
  ].map((colors) => part(props.crown(colors, random), 'leaves'))
  TREES.forEach(([x, z], i) => stand(`tree-${i + 1}`, [trunk, crowns[i % 2]], x, z, 360 * random()))

  // The street is split into segments, as a game's ground is, so that each is lit only by the lamps near it.
  const ends = [NEAR_END, -2, -14, -28, FAR_END]
  ends.slice(1).forEach((far, i) => {
    const street = part([floor([-STREET_HALF_WIDTH, STREET_HALF_WIDTH], [ends[i], far], '#ffffff')], 'cobbles')
    const data = new Float32Array(16).map((_, k) => [1, 0, 0, 1][k % 4])
    parts[street].mesh.attributes.tangent = { size: 4, data }
    stand(`street-${i + 1}`, [street])
  })
  const verges = [
    [-EDGE, -STREET_HALF_WIDTH],
    [STREET_HALF_WIDTH, EDGE],
  ].map((span) => floor(span, [NEAR_END, FAR_END], '#86a061'))
  stand('grass', [part(verges)])

  return {
    name: 'village',
    parts,
    materials: Object.values(MATERIALS),
    images: [cobbleColors(), cobbleNormals(), leafSpray()],
    nodes,
    lights: lights(),
    cameras: [
      {
        id: 'street',
        position: [-0.6, 3.9, 10.5],
        direction: directionOf({ yaw: 0, pitch: 10 }),
        up: [0, 1, 0],
        projection: { kind: 'perspective', verticalRadians: 0.86 },
      },
    ],
  }
}
