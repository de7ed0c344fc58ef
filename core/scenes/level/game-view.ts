/**
 * A view that a game would have of a level with no camera. It looks down on the busiest part from as far as it can
 * while the level fills the screen, and all that it sees is within the shadow distance.
 */
import { vec3, type ReadonlyVec3 } from 'gl-matrix'
import { perObject, recentCache } from '../../base/cache.ts'
import { sum, sumOf } from '../../base/lists.ts'
import type { Vec3 } from '../../base/vectors.ts'
import { directionOf, RADIANS_PER_DEGREE } from '../../scene/angles.ts'
import { sizeOf, sphereAround } from '../../scene/bounds.ts'
import { groundInstance } from './ground.ts'
import { HeightField } from './height-field.ts'
import type { LevelLayout, PartInstance } from './layout.ts'
import { coreOf, sampleOf } from './outliers.ts'

/** In degrees. The horizon stays out of sight. */
export const GAME_VIEW = { yaw: 30, pitch: 45, fov: 40 }

/**
 * With no shadow distance, a game sees this far, or this many radii of its usual object if the file is not in metres.
 */
const USUAL_REACH = { metres: 100, radii: 12 }
/** No view of a level lies within a shorter shadow distance, so such a one is passed over. */
const MIN_REACH_METRES = 5
/** Shadows fade over the last fifth of their distance. */
const UNFADED = 0.8
/**
 * Rays are cast through this many points along each side of the screen, and as many targets are tried along the level.
 */
const POINTS = 9
/** This share of a level, on each of its sides, is not looked at. */
const FRINGE_SHARE = 0.05
const FULL_COVERAGE = 0.97
/** Each distance that is tried is this share of the last. */
const ZOOM_STEP = 0.85
const ZOOM_STEPS = 12
/** A closer view must cover this much more of the screen for each step, or a level with gaps would get a close-up. */
const GAIN_PER_STEP = 0.025
/** The view with the most to look at may cover this much less of the screen than an empty one. */
const INTEREST_WEIGHT = 0.2

interface Framing {
  distance: number
  target: Vec3
}

const SHARES = Array.from({ length: POINTS }, (_, index) => (2 * index) / (POINTS - 1) - 1)
const FORWARD = directionOf(GAME_VIEW)
const UP = directionOf({ ...GAME_VIEW, pitch: GAME_VIEW.pitch - 90 })
const RIGHT = vec3.cross([0, 0, 0], FORWARD, UP)
const SLOPE = Math.tan((GAME_VIEW.fov / 2) * RADIANS_PER_DEGREE)

/** Unit vectors from the eye through the screen, out to its very corners. The first is that of a top corner. */
function screenRays(aspect: number): vec3[] {
  return SHARES.flatMap((down) =>
    SHARES.map((across) => {
      const ray = vec3.scaleAndAdd([0, 0, 0], FORWARD, UP, -down * SLOPE)
      return vec3.normalize(ray, vec3.scaleAndAdd(ray, ray, RIGHT, across * SLOPE * aspect))
    }),
  )
}

/** How many of the instances have their centres on the screen. */
function countInView(instances: PartInstance[], eye: vec3, aspect: number): number {
  const away: Vec3 = [0, 0, 0]
  return sumOf(instances, ({ bounds }) => {
    const halfHeight = SLOPE * vec3.dot(vec3.subtract(away, bounds.center, eye), FORWARD)
    return Number(Math.abs(vec3.dot(away, UP)) < halfHeight && Math.abs(vec3.dot(away, RIGHT)) < halfHeight * aspect)
  })
}

function reachOf({ members }: LevelLayout, shadowDistance: number | null): number {
  if (shadowDistance !== null && shadowDistance >= MIN_REACH_METRES) return UNFADED * shadowDistance
  const radii = Float64Array.from(members, ({ bounds }) => bounds.radius).sort()
  return Math.max(USUAL_REACH.metres, USUAL_REACH.radii * radii[radii.length >> 1])
}

/**
 * The part of a level in which a view is looked for: all but its fringes, or the middle of one that is far too large.
 */
function regionOf({ members, subject }: LevelLayout, reach: number): { center: ReadonlyVec3; halves: number[] } {
  const core = coreOf(members, FRINGE_SHARE)
  for (const axis of [0, 2]) {
    core.min[axis] = Math.max(core.min[axis], subject.min[axis])
    core.max[axis] = Math.min(core.max[axis], subject.max[axis])
  }
  const [width, , depth] = sizeOf(core)
  const { center } = sphereAround(Math.max(width, depth) > 2 * reach ? coreOf(members, 0.5) : core)
  return { center, halves: [width, depth].map((side) => Math.min(side / 2, reach)) }
}

function frame(layout: LevelLayout, aspect: number, reach: number): Framing {
  const { members, hasGround } = layout
  const { center, halves } = regionOf(layout, reach)
  const rays = screenRays(aspect)
  /** How much farther the ground is at a top corner of the screen than at its centre. */
  const cornerRatio = FORWARD[1] / rays[0][1]
  const farthest = Math.min(reach / cornerRatio, 3 * Math.max(...halves) || layout.sphere.radius)
  const drawn = hasGround ? members : [...members, groundInstance(layout)]
  const field = new HeightField(drawn, center, Math.max(...halves) + 1.2 * cornerRatio * farthest)
  const nearby = sampleOf(members.filter(({ bounds }) => vec3.distance(bounds.center, center) < 3 * reach))
  const spots = SHARES.flatMap((u) =>
    SHARES.map((v) => [center[0] + 0.8 * u * halves[0], center[2] + 0.8 * v * halves[1]]),
  )
  const viewsFrom = (distance: number): { target: Vec3; coverage: number; detail: number; objects: number }[] =>
    spots.flatMap(([x, z]) => {
      const target: Vec3 = [x, field.groundNear(x, z, Math.max(distance, farthest / 2) / 8), z]
      if (target[1] === Infinity) return []
      const eye = vec3.scaleAndAdd([0, 0, 0], target, FORWARD, -distance)
      const metres = Math.min(reach / UNFADED, 2 * cornerRatio * distance)
      const seen = rays.flatMap((ray) => field.detailSeen(eye, ray, metres) ?? [])
      return {
        target,
        coverage: seen.length / rays.length,
        detail: sum(seen),
        objects: countInView(nearby, eye, aspect),
      }
    })
  let best = { score: -Infinity, distance: farthest, target: [...center] as Vec3 }
  for (let step = 0; step < ZOOM_STEPS && best.score < FULL_COVERAGE + INTEREST_WEIGHT - GAIN_PER_STEP * step; step++) {
    const distance = farthest * ZOOM_STEP ** step
    const views = viewsFrom(distance)
    const mostOf = (key: 'detail' | 'objects'): number => Math.max(...views.map((view) => view[key])) || 1
    const [mostDetail, mostObjects] = [mostOf('detail'), mostOf('objects')]
    for (const { target, coverage, detail, objects } of views) {
      const interest = (detail / mostDetail + (2 * objects) / mostObjects) / 3
      const score = Math.min(coverage, FULL_COVERAGE) + INTEREST_WEIGHT * interest - GAIN_PER_STEP * step
      if (score > best.score) best = { score, distance, target }
    }
  }
  return { distance: best.distance, target: best.target }
}

const framings = perObject((_layout: LevelLayout) => recentCache<Framing>(4))

/** `aspect` is the screen's width over its height. */
export function gameViewOf(layout: LevelLayout, aspect: number, shadowDistance: number | null): Framing {
  return framings(layout)(`${aspect} ${shadowDistance}`, () => frame(layout, aspect, reachOf(layout, shadowDistance)))
}
