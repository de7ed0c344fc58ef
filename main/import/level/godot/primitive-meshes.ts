/** Godot's primitive meshes, with its defaults, UVs and triangles. Like Godot's, they keep those of no area at poles. */
import type { Vec2, Vec3 } from '../../../../core/base/vectors.ts'
import {
  countIn,
  flagIn,
  numberIn,
  numbersIn,
  type Properties,
} from '../../../../core/formats/levels/godot/properties.ts'
import type { Resource } from '../../../../core/formats/levels/godot/variant.ts'
import type { Submesh } from '../../model/asset.ts'
import { patchSurface, sinCos, type Patch } from '../patches.ts'

type Shape = (properties: Properties) => Patch[]

const [FACE_Y, FACE_Z] = [1, 2]

/** A box's quads along x, y and z. */
function cellsOf(properties: Properties): number[] {
  return ['width', 'height', 'depth'].map((axis) => countIn(properties, `subdivide_${axis}`, 0) + 1)
}

/** The texture holds a box's sides in three columns and two rows. */
function side(columns: number, rows: number, normal: Vec3, tile: Vec2, at: (u: number, v: number) => Vec3): Patch {
  return { columns, rows, vertexAt: (u, v) => [at(u, v), normal, [(tile[0] + u) / 3, (tile[1] + v) / 2]] }
}

const box: Shape = (properties) => {
  const [across, down, deep] = cellsOf(properties)
  const size = numbersIn(properties, 'size', [1, 1, 1])
  const at = (x: number, y: number, z: number): Vec3 => [(x - 0.5) * size[0], (y - 0.5) * size[1], (z - 0.5) * size[2]]
  return [
    side(across, down, [0, 0, 1], [0, 0], (u, v) => at(u, 1 - v, 1)),
    side(across, down, [0, 0, -1], [2, 0], (u, v) => at(1 - u, 1 - v, 0)),
    side(deep, down, [1, 0, 0], [1, 0], (u, v) => at(1, 1 - v, 1 - u)),
    side(deep, down, [-1, 0, 0], [0, 1], (u, v) => at(0, 1 - v, u)),
    side(across, deep, [0, 1, 0], [1, 1], (u, v) => at(1 - u, 1, 1 - v)),
    side(across, deep, [0, -1, 0], [2, 1], (u, v) => at(u, 0, 1 - v)),
  ]
}

const prism: Shape = (properties) => {
  const [across, down, deep] = cellsOf(properties)
  const [width, height, depth] = numbersIn(properties, 'size', [1, 1, 1])
  const ridge = numberIn(properties, 'left_to_right', 0.5)
  const tapered = (u: number, v: number): number => (1 - v) * ridge + u * v
  const at = (u: number, v: number, z: number): Vec3 => [
    (tapered(u, v) - 0.5) * width,
    (0.5 - v) * height,
    (z - 0.5) * depth,
  ]
  const gable = { columns: across, rows: down, isFan: true }
  return [
    { ...gable, vertexAt: (u, v) => [at(u, v, 1), [0, 0, 1], [tapered(u, v) / 3, v / 2]] },
    { ...gable, vertexAt: (u, v) => [at(1 - u, v, 0), [0, 0, -1], [1 - tapered(1 - u, v) / 3, v / 2]] },
    side(deep, down, [height, width * (1 - ridge), 0], [1, 0], (u, v) => at(1, v, 1 - u)),
    side(deep, down, [-height, width * ridge, 0], [0, 1], (u, v) => at(0, v, u)),
    side(across, deep, [0, -1, 0], [2, 1], (u, v) => at(u, 1, 1 - v)),
  ]
}

function plane(properties: Properties, usualSize: number, usualFacing: number): Patch[] {
  const [columns, , rows] = cellsOf(properties)
  const [width, height] = numbersIn(properties, 'size', [usualSize, usualSize])
  const facing = numberIn(properties, 'orientation', usualFacing)
  const center = numbersIn(properties, 'center_offset', [0, 0, 0])
  const turned = (x: number, y: number, z: number): Vec3 =>
    facing === FACE_Z ? [x, y, z] : facing === FACE_Y ? [x, z, -y] : [z, y, -x]
  const vertexAt: Patch['vertexAt'] = (u, v) => {
    const [x, y, z] = turned((u - 0.5) * width, (0.5 - v) * height, 0)
    return [[x + center[0], y + center[1], z + center[2]], turned(0, 0, 1), [u, v]]
  }
  return [{ columns, rows, vertexAt }]
}

interface ProfilePoint {
  radius: number
  y: number
  /** Outwards and upwards. */
  normal: Vec2
  textureV: number
}

/** Turns a profile about y. The seam lies towards +z, or with a `seam` of -1 towards -z. */
function lathe(columns: number, rows: number, seam: 1 | -1, profile: (v: number) => ProfilePoint): Patch {
  const vertexAt: Patch['vertexAt'] = (u, v) => {
    const { radius, y, normal, textureV } = profile(v)
    const [x, z] = sinCos(u).map((value) => value * seam)
    return [
      [x * radius, y, z * radius],
      [x * normal[0], normal[1], z * normal[0]],
      [u, textureV],
    ]
  }
  return { columns, rows, vertexAt }
}

function segmentsOf(properties: Properties): number {
  return countIn(properties, 'radial_segments', 64, 4)
}

const sphere: Shape = (properties) => {
  const radius = numberIn(properties, 'radius', 0.5)
  const isHalf = flagIn(properties, 'is_hemisphere')
  const top = numberIn(properties, 'height', 1) / (isHalf ? 1 : 2)
  const profile = (v: number): ProfilePoint => {
    const [out, up] = sinCos(v / 2)
    const isBase = isHalf && up < 0
    const normal: Vec2 = isBase ? [0, -1] : [out * top, up * radius]
    return { radius: out * radius, y: isBase ? 0 : up * top, normal, textureV: v }
  }
  return [lathe(segmentsOf(properties), countIn(properties, 'rings', 32, 1) + 1, 1, profile)]
}

const capsule: Shape = (properties) => {
  // Godot sets the radius first, and each setter keeps the ends from overlapping.
  const askedRadius = numberIn(properties, 'radius', 0.5)
  const height = numberIn(properties, 'height', Math.max(2, 2 * askedRadius))
  const radius = Math.min(askedRadius, height / 2)
  const shoulder = height / 2 - radius
  return [0, 1, 2].map((part) =>
    lathe(segmentsOf(properties), countIn(properties, 'rings', 8) + 1, -1, (v) => {
      const normal = sinCos([v, 1, 1 + v][part] / 4)
      const y = shoulder * [1, 1 - 2 * v, -1][part] + radius * normal[1]
      return { radius: radius * normal[0], y, normal, textureV: (part + v) / 3 }
    }),
  )
}

function tube(properties: Properties, columns: number, rows: number, height: number, [top, bottom]: Vec2): Patch[] {
  const cap = (radius: number, up: 1 | -1): Patch => ({
    columns,
    rows: 1,
    isFan: true,
    vertexAt(u, v) {
      const [x, z] = sinCos(up * u).map((value) => value * v)
      return [
        [x * radius, (up * height) / 2, z * radius],
        [0, up, 0],
        [(2 - up + x) / 4, (3 + up * z) / 4],
      ]
    },
  })
  const normal: Vec2 = [height, bottom - top]
  const wall = (v: number): ProfilePoint => {
    return { radius: top * (1 - v) + bottom * v, y: height * (0.5 - v), normal, textureV: v / 2 }
  }
  return [
    lathe(columns, rows, 1, wall),
    ...(flagIn(properties, 'cap_top', true) && top > 0 ? [cap(top, 1)] : []),
    ...(flagIn(properties, 'cap_bottom', true) && bottom > 0 ? [cap(bottom, -1)] : []),
  ]
}

const cylinder: Shape = (properties) => {
  const radii: Vec2 = [numberIn(properties, 'top_radius', 0.5), numberIn(properties, 'bottom_radius', 0.5)]
  const rows = countIn(properties, 'rings', 4) + 1
  return tube(properties, segmentsOf(properties), rows, numberIn(properties, 'height', 2), radii)
}

const torus: Shape = (properties) => {
  const [inner, outer] = [numberIn(properties, 'inner_radius', 0.5), numberIn(properties, 'outer_radius', 1)]
  const thickness = Math.abs(outer - inner) / 2
  const profile = (v: number): ProfilePoint => {
    const [up, inward] = sinCos(v)
    return { radius: (inner + outer) / 2 - inward * thickness, y: up * thickness, normal: [-inward, up], textureV: v }
  }
  const [columns, rows] = [countIn(properties, 'rings', 64, 3), countIn(properties, 'ring_segments', 32, 3)]
  return inner === outer ? [] : [lathe(columns, rows, -1, profile)]
}

function trailOf(properties: Properties, rowsKey: string): [rows: number, length: number] {
  const sections = countIn(properties, 'sections', 5, 2)
  return [sections * countIn(properties, rowsKey, 3, 1), sections * numberIn(properties, 'section_length', 0.2)]
}

const tubeTrail: Shape = (properties) => {
  const radius = numberIn(properties, 'radius', 0.5)
  const columns = countIn(properties, 'radial_steps', 8, 3)
  return tube(properties, columns, ...trailOf(properties, 'section_rings'), [radius, radius])
}

const ribbonTrail: Shape = (properties) => {
  const [rows, length] = trailOf(properties, 'section_segments')
  const size = numberIn(properties, 'size', 1)
  const ribbon = (x: number, z: number): Patch => ({
    columns: 1,
    rows,
    vertexAt: (u, v) => [
      [x * (u - 0.5) * size, (0.5 - v) * length, z * (u - 0.5) * size],
      [z, 0, x],
      [u, v],
    ],
  })
  const isCross = flagIn(properties, 'shape', true)
  return isCross ? [ribbon(1, 0), ribbon(0, 1)] : [ribbon(1, 0)]
}

const SHAPES = new Map<string, Shape>([
  ['BoxMesh', box],
  ['CapsuleMesh', capsule],
  ['CylinderMesh', cylinder],
  ['PlaneMesh', (properties) => plane(properties, 2, FACE_Y)],
  ['PrismMesh', prism],
  ['QuadMesh', (properties) => plane(properties, 1, FACE_Z)],
  ['RibbonTrailMesh', ribbonTrail],
  ['SphereMesh', sphere],
  ['TorusMesh', torus],
  ['TubeTrailMesh', tubeTrail],
])

/** Undefined for what is not made here: text, a point, and a trail whose width follows a curve. */
export function primitiveSurface({ type, properties }: Resource): Submesh | undefined {
  const shape = properties.get('curve') ? undefined : SHAPES.get(type)
  return shape && patchSurface(shape(properties), flagIn(properties, 'flip_faces'))
}
