/** The upward-facing triangles that a blob or a planar shadow can lie on, with a spatial index over x and z. */
import Flatbush from 'flatbush'
import { vec3 } from 'gl-matrix'
import { perObject } from '../../../base/cache.ts'
import { resumable, type Steps } from '../../../base/steps.ts'
import type { Vec3 } from '../../../base/vectors.ts'
import { transparentQueueReason } from '../../../forward/rules.ts'
import type { SceneObject } from '../../../scene/mesh-scene.ts'
import { areaVector, forEachTriangle } from '../../../scene/triangles.ts'
import { floorProbeOf, type Footprint } from './footprints.ts'

/** The cosine of the steepest slope that is ground, and not wall. */
const MIN_UPWARD = 0.5
/** To be a caster's ground, a floor needs this much area, as a multiple of the square of the caster's width. */
const MIN_SUPPORT = 1
/** A floor can be terrain only if its bounding radius exceeds this many widths of a caster that stands on it. */
const TERRAIN_WIDTHS = 2

export interface Floors {
  /** The object that each triangle belongs to. */
  owners: SceneObject[]
  /** The three world-space corners of each triangle, as nine numbers. */
  corners: number[]
  /** Each triangle's area, projected onto the horizontal plane. */
  areas: number[]
  /** The total of `areas` for each object. */
  areaOf: Map<SceneObject, number>
  index: Flatbush | null
}

/** Decals are blended over the finished surface, so unlit materials take them too. */
function takesDecals({ receivesShadow, surface }: SceneObject): boolean {
  return receivesShadow && !transparentQueueReason(surface) && surface.alpha === 'opaque' && !surface.foliage
}

function* findFloors(objects: SceneObject[]): Steps<Floors> {
  const floors: Floors = { owners: [], corners: [], areas: [], areaOf: new Map(), index: null }
  const { owners, corners, areas } = floors
  const area = vec3.set([0, 0, 0], 0.5, 0.5, 0.5)
  for (const object of objects.filter(takesDecals)) {
    const first = areas.length
    forEachTriangle(object, (a, b, c) => {
      areaVector(area, a, b, c)
      const upward = object.surface.doubleSided ? Math.abs(area[1]) : area[1]
      if (!(upward > MIN_UPWARD * vec3.length(area))) return
      owners.push(object)
      areas.push(upward)
      corners.push(a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2])
    })
    for (let i = first; i < areas.length; i++) floors.areaOf.set(object, (floors.areaOf.get(object) ?? 0) + areas[i])
    yield
  }
  if (owners.length === 0) return floors
  const index = new Flatbush(owners.length)
  const along = (pick: (...values: number[]) => number, at: number): number =>
    pick(corners[at], corners[at + 3], corners[at + 6])
  for (let at = 0; at < corners.length; at += 9) {
    index.add(along(Math.min, at), along(Math.min, at + 2), along(Math.max, at), along(Math.max, at + 2))
    if (at % 2 ** 12 === 0) yield
  }
  index.finish()
  yield
  return { ...floors, index }
}

export const findingFloors = perObject((objects: SceneObject[]) => resumable(() => findFloors(objects)))

export function floorsOf(objects: SceneObject[]): Floors {
  return findingFloors(objects).finish()
}

export interface Floor {
  owner: SceneObject
  height: number
  /** Metres of rise for each metre along x, and along z. */
  slope: [number, number]
}

/** The floors at or below a point, highest first, leaving out those that belong to `except`. */
function floorsUnder({ owners, corners, index }: Floors, [x, y, z]: Vec3, except: SceneObject[]): Floor[] {
  const found: Floor[] = []
  for (const triangle of index?.search(x, z, x, z) ?? []) {
    if (except.includes(owners[triangle])) continue
    const [ax, ay, az, bx, by, bz, cx, cy, cz] = corners.slice(9 * triangle, 9 * triangle + 9)
    const area = (bx - ax) * (cz - az) - (cx - ax) * (bz - az)
    const u = ((x - ax) * (cz - az) - (cx - ax) * (z - az)) / area
    const v = ((bx - ax) * (z - az) - (x - ax) * (bz - az)) / area
    const height = ay + u * (by - ay) + v * (cy - ay)
    if (Math.min(u, v, 1 - u - v) < -1e-6 || height > y) continue
    const slopeX = ((by - ay) * (cz - az) - (cy - ay) * (bz - az)) / area
    const slopeZ = ((bx - ax) * (cy - ay) - (cx - ax) * (by - ay)) / area
    found.push({ owner: owners[triangle], height, slope: [slopeX, slopeZ] })
  }
  return found.sort((a, b) => b.height - a.height)
}

export function floorUnder(floors: Floors, point: Vec3, except: SceneObject[]): Floor | null {
  return floorsUnder(floors, point, except).at(0) ?? null
}

/**
 * The floor that a caster stands on or hangs over. Surfaces too small to hold its shadow, such as a leaf, are skipped.
 */
function groundUnder(floors: Floors, footprint: Footprint): Floor | null {
  const under = floorsUnder(floors, floorProbeOf(footprint), footprint.objects)
  const wide = under.find(({ owner }) => floors.areaOf.get(owner)! >= MIN_SUPPORT * footprint.width ** 2)
  // Where none is large enough, the lowest object is taken, since ground may be paved with small pieces.
  return wide ?? under.find(({ owner }) => owner === under.at(-1)!.owner) ?? null
}

export interface GroundedCaster {
  footprint: Footprint
  floor: Floor | null
  /** The caster is low, and is itself the ground under a much smaller one. */
  isTerrain: boolean
}

export function groundCasters(floors: Floors, footprints: Footprint[]): GroundedCaster[] {
  const stands = footprints.map((footprint) => ({ footprint, floor: groundUnder(floors, footprint) }))
  const largeGrounds = new Set(
    stands.flatMap(({ footprint, floor }) =>
      floor && floor.owner.bounds.radius > TERRAIN_WIDTHS * footprint.width ? floor.owner : [],
    ),
  )
  return stands.map(({ footprint, floor }) => {
    const isTerrain =
      footprint.height < footprint.width / 4 && footprint.objects.some((object) => largeGrounds.has(object))
    return { footprint, floor, isTerrain }
  })
}
