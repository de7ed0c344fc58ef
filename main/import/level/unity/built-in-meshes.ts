/** Unity's primitives, with its sizes and triangle counts. They are built right-handed, so z is Unity's negated. */
import { vec3 } from 'gl-matrix'
import { oncePer } from '../../../../core/base/cache.ts'
import type { Vec3 } from '../../../../core/base/vectors.ts'
import { patchSurface, sinCos, type Patch } from '../patches.ts'
import { MIRROR_Z, type UnityMesh } from './axes.ts'

/** A point of a profile that is turned about y: its radius and height, then those of its normal. */
type Ring = [number, number, number, number]

function square(normal: Vec3, right: Vec3, offset: number, side = 1, cells = 1): Patch {
  const down = vec3.cross([0, 0, 0], right, normal)
  const at = (u: number, v: number): Vec3 =>
    normal.map((value, axis) => value * offset + side * (right[axis] * (u - 0.5) + down[axis] * (v - 0.5))) as Vec3
  return { columns: cells, rows: cells, vertexAt: (u, v) => [at(u, v), normal, [u, v]] }
}

function revolved(sides: number, rings: Ring[]): Patch {
  const rows = rings.length - 1
  return {
    columns: sides,
    rows,
    isFan: rings[0][0] === 0,
    endsInPoint: rings[rows][0] === 0,
    vertexAt(u, v) {
      const [[radius, y, outward, upward], [sin, cos]] = [rings[Math.round(v * rows)], sinCos(u)]
      return [
        [radius * sin, y, radius * cos],
        [outward * sin, upward, outward * cos],
        [u, v],
      ]
    },
  }
}

/** Part of a ball one metre across at height `y`. `from` and `to` run from 0 at its top to 1 at its bottom. */
function arc(bands: number, from: number, to: number, y: number): Ring[] {
  return Array.from({ length: bands + 1 }, (_, band) => {
    const [outward, upward] = sinCos((from + (to - from) * (band / bands)) / 2)
    return [outward / 2, y + upward / 2, outward, upward]
  })
}

function cube(): Patch[] {
  return [1, -1].flatMap((sign) => [
    square([sign, 0, 0], [0, 0, -sign], 0.5),
    square([0, sign, 0], [-1, 0, 0], 0.5),
    square([0, 0, sign], [sign, 0, 0], 0.5),
  ])
}

function cylinder(): Patch[] {
  const cap = (y: number): Ring[] => (y > 0 ? [0, 0.5] : [0.5, 0]).map((radius) => [radius, y, 0, y])
  return [cap(1), [1, -1].map((y): Ring => [0.5, y, 1, 0]), cap(-1)].map((rings) => revolved(20, rings))
}

/** By fileID. */
const SHAPES = new Map<string, () => Patch[]>([
  ['10202', cube],
  ['10206', cylinder],
  ['10207', () => [revolved(24, arc(17, 0, 1, 0))]],
  ['10208', () => [revolved(26, [...arc(8, 0, 0.5, 0.5), ...arc(8, 0.5, 1, -0.5)])]],
  ['10209', () => [square([0, 1, 0], [-1, 0, 0], 0, 10, 10)]],
  ['10210', () => [square([0, 0, 1], [1, 0, 0], 0)]],
])

export const builtInMesh = oncePer((fileId: string): UnityMesh | undefined => {
  const patches = SHAPES.get(fileId)?.()
  return patches && { submeshes: [patchSurface(patches, false)], objectFromMesh: MIRROR_Z }
})
