/** Finds the one level plane that flattened shadows lie on, and what does not keep to it. */
import { perObject } from '../../cache.ts'
import type { SceneObject } from '../../scene/mesh-scene.ts'
import type { Figure } from './figures.ts'
import { floorsOf, type Floors } from './floors.ts'
import { oncePer } from './surface.ts'

export interface Ground {
  /** The top of what counts as the plane, so that a road laid on the grass does not hide shadows. */
  height: number
  /** Heights that are this near are the same. */
  tolerance: number
  /** Those with some floor on the plane. Shadows fall on nothing else. */
  objects: Set<SceneObject>
  /** Of the floor of the object that has the most on the plane, the share that is off it. */
  unevenShare: number
}

/** A kerb or a rug, as a share of a usual caster's height. */
const TOLERANCE = 0.02
/** This share of the plane's floor may rise above it, or the rim of a crate would lift every shadow off the ground. */
const CLUTTER_SHARE = 0.02

function middleHeight({ corners }: Floors, triangle: number): number {
  return (corners[9 * triangle + 1] + corners[9 * triangle + 4] + corners[9 * triangle + 7]) / 3
}

/** The height that has the most floor. */
function findGround(floors: Floors, tolerance: number): Ground | null {
  const { areas, owners } = floors
  const heights = areas.map((_, triangle) => middleHeight(floors, triangle))
  const order = [...areas.keys()].sort((a, b) => heights[a] - heights[b])
  let best = { area: 0, first: 0, last: -1 }
  for (let first = 0, last = 0, area = 0; last < order.length; last++) {
    area += areas[order[last]]
    while (heights[order[last]] - heights[order[first]] > tolerance) area -= areas[order[first++]]
    if (area > best.area) best = { area, first, last }
  }
  if (best.area === 0) return null
  const onPlane = order.slice(best.first, best.last + 1)
  const areaOf = oncePer((object: SceneObject) => ({ level: 0, all: floors.areaOf.get(object)! }))
  for (const triangle of onPlane) areaOf(owners[triangle]).level += areas[triangle]
  const objects = new Set(onPlane.map((triangle) => owners[triangle]))
  const main = [...objects].map(areaOf).reduce((a, b) => (b.level > a.level ? b : a))
  let above = 0
  const top = onPlane.findLast((triangle) => (above += areas[triangle]) > CLUTTER_SHARE * best.area)!
  return { height: heights[top], tolerance, objects, unevenShare: 1 - main.level / main.all }
}

const grounds = perObject((objects: SceneObject[]) =>
  oncePer((tolerance: number) => findGround(floorsOf(objects), tolerance)),
)

export function groundOf(objects: SceneObject[], figures: Figure[]): Ground | null {
  const heights = figures.map(({ height }) => height).sort((a, b) => a - b)
  return heights.length > 0 ? grounds(objects)(TOLERANCE * heights[heights.length >> 1]) : null
}
