/** Finds what a file holds besides its level: a dome of sky around it, and objects left lying far from it. */
import { vec3 } from 'gl-matrix'
import { sumOf } from '../../base/lists.ts'
import type { Vec3 } from '../../base/vectors.ts'
import { directionOf } from '../../scene/angles.ts'
import { gapBetween, joinBounds, sizeOf, sphereAround } from '../../scene/bounds.ts'
import type { Bounds, Model } from '../../scene/model.ts'
import { castRay } from '../../scene/rays.ts'
import type { PartInstance } from './layout.ts'

const MAX_SAMPLED = 1000
/** A sky box of six sides, a layer of clouds and a few wide grounds. */
const MAX_LARGE = 12
/** A dome stands this many of the level's radii away. */
const DOME_RADII = 4
/** One that is this many times as high as the level need only be as far as the level is wide. */
const DOME_HEIGHTS = 10
/** Anything lower may be a hall, unless its name says that it is sky. */
const MIN_DOME_METRES = 20
const SKY_NAME = /sky(?!scraper|light|walk|way|bridge)/i
const UPWARD = [{ yaw: 0, pitch: -89 }, ...[10, 100, 190, 280].map((yaw) => ({ yaw, pitch: -20 }))].map(directionOf)
/** A stray object lies this many of the level's radii away from it. */
const STRAY_RADII = 4
/** The level has at least this share of the weight. */
const LEVEL_SHARE = 0.55

/**
 * Half of the weight goes by count and half by detail, so that neither one dense mesh nor a few empty boxes outweigh a
 * level. The weights add up to 1.
 */
function weigher(instances: PartInstance[]): (instance: PartInstance) => number {
  const detail = sumOf(instances, ({ geometry }) => Math.sqrt(geometry.count)) || 1
  return ({ geometry }) => (1 / instances.length + Math.sqrt(geometry.count) / detail) / 2
}

/** An even spread of a large level's instances, which stands for them all. */
export function sampleOf(instances: PartInstance[]): PartInstance[] {
  const stride = Math.ceil(instances.length / MAX_SAMPLED)
  return instances.filter((_, index) => index % stride === 0)
}

/** The box that leaves out `trimmed` of the weight on each of its sides. At a half, it is a median. */
export function coreOf(instances: PartInstance[], trimmed: number): Bounds {
  const sampled = sampleOf(instances)
  const weightOf = weigher(sampled)
  const sideOf = (end: keyof Bounds, sign: number): Vec3 =>
    [0, 1, 2].map((axis) => {
      let left = trimmed
      const inward = [...sampled].sort((a, b) => sign * (a.box[end][axis] - b.box[end][axis]))
      return inward.find((instance) => (left -= weightOf(instance)) < 0)!.box[end][axis]
    }) as Vec3
  return { min: sideOf('min', 1), max: sideOf('max', -1) }
}

/** The ids of the large instances that close in the rest from above and from all sides, and from afar. */
function enclosing(model: Model, large: PartInstance[], rest: PartInstance[]): Set<string> {
  const core = coreOf(rest, 0.1)
  const { center: origin, radius } = sphereAround(core)
  const clearance = Math.max(MIN_DOME_METRES, radius, Math.min(DOME_RADII * radius, DOME_HEIGHTS * sizeOf(core)[1]))
  const hitOf = (direction: Vec3): { id: string; isSky: boolean } | null => {
    const hit = castRay(large, { origin, direction })
    if (!hit) return null
    const { id, part } = hit.object
    const isNamed = SKY_NAME.test(`${id} ${model.materials[part.material].name}`)
    return { id, isSky: hit.metres > (isNamed ? radius / 2 : clearance) }
  }
  const above = UPWARD.map(hitOf)
  if (!above.every((hit) => hit?.isSky)) return new Set()
  const ids = new Set(above.map((hit) => hit!.id))
  const below = hitOf([0, -1, 0])
  if (below?.isSky) ids.add(below.id)
  // What the level stands on is a room, or else ground and sky in one.
  else if (below) ids.delete(below.id)
  return ids
}

/** Sky domes and sky boxes, however many lie within one another. */
export function domesAmong(model: Model, instances: PartInstance[]): PartInstance[] {
  const ranked = [...instances].sort((a, b) => b.bounds.radius - a.bounds.radius)
  for (let count = 1; count <= MAX_LARGE && count < ranked.length; count++) {
    if (ranked[count - 1].bounds.radius < 1.2 * ranked[count].bounds.radius) continue
    const ids = enclosing(model, ranked.slice(0, count), ranked.slice(count))
    const [domes, others] = [true, false].map((isDome) => ranked.filter(({ id }) => ids.has(id) === isDome))
    if (domes.length > 0 && others.length > 0) return [...domes, ...domesAmong(model, others)]
  }
  return []
}

/** Grows a box from the middle of the level, object by object. What is left when the next is far off is stray. */
export function straysAmong(instances: PartInstance[]): PartInstance[] {
  if (instances.length < 2) return []
  const weightOf = weigher(instances)
  const { center } = sphereAround(coreOf(instances, 0.5))
  const middle = { min: [...center] as Vec3, max: [...center] as Vec3 }
  const outward = instances
    .map((instance) => ({ instance, metres: gapBetween(middle, instance.box) }))
    .sort((a, b) => a.metres - b.metres)
    .map(({ instance }) => instance)
  let [box, weight] = [outward[0].box, 0]
  for (const [index, instance] of outward.entries()) {
    const reach = (STRAY_RADII * vec3.distance(box.min, box.max)) / 2
    if (weight > LEVEL_SHARE && gapBetween(box, instance.box) > reach) return outward.slice(index)
    box = joinBounds([box, instance.box])
    weight += weightOf(instance)
  }
  return []
}
