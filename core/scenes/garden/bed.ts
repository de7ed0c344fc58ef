/** The plants of one crop on one tile, whether the crop is built in or the user's. */
import type { ReadonlyVec3, vec3 } from 'gl-matrix'
import type { Geometry, Planting, PlantPart, Surface } from '../../scene/mesh-scene.ts'
import type { OwnGround } from './own-ground.ts'
import { turnedAboutY } from './shapes.ts'

/** The plant geometry of one tile. */
export interface Bed {
  /** One entry for each material. `whole` draws all the plants at once, and `each` draws them one by one. */
  parts: { surface: Surface; whole: Geometry; each: Geometry[] }[]
  /** Each plant with all its materials. */
  plants: Geometry[]
}

export interface CropModel {
  name: string
  /** What sprouts at each stage, in words. */
  stages: string[]
  /** Either one bed whose sections sprout in turn, or one bed for each stage, which replaces the one before. */
  beds: Bed[]
  /** The plant geometry of every growth stage. */
  planted: PlantPart[]
  /** The plants' horizontal radius from the tile's centre, and their height, in metres. Sway is not included. */
  reach: number
  height: number
}

/** A crop on its ground. */
export interface Plot {
  crop: CropModel
  planting: Omit<Planting, 'turn'>
  ownGround?: OwnGround
}

/**
 * The growth from one stage to the next, as the largest whole number of 8-bit grey levels that fits. In the growth
 * mask, white is reserved for "no plant".
 */
export function sectionSpanOf(stages: number): number {
  return Math.floor(255 / stages) / 255
}

/** The number of plants on a tile that the built-in crops are sized for. */
const USUAL_COUNT = 6
const INNER_RING = 0.42

/**
 * For each plant, a transform from its own space to the tile's. A single plant stands in the centre, and up to six
 * stand on a ring. With more, they shrink, and a quarter of them move to an inner ring.
 */
export function plantPlaces(count: number, ringRadius: number): ((point: ReadonlyVec3, scale: number) => vec3)[] {
  const inner = count > USUAL_COUNT ? Math.floor(count / 4) : 0
  const shrink = Math.min(1, Math.sqrt(USUAL_COUNT / count))
  const ring = (plants: number, radius: number): ReturnType<typeof plantPlaces> =>
    Array.from({ length: plants }, (_, plant) => ([x, y, z], scale) => {
      const size = scale * shrink
      return turnedAboutY([(plants > 1 ? radius : 0) + x * size, y * size, z * size], (2 * Math.PI * plant) / plants)
    })
  return [...ring(count - inner, ringRadius), ...ring(inner, ringRadius * INNER_RING)]
}

export function plantedOf(beds: Bed[]): PlantPart[] {
  return beds.flatMap(({ parts }) => parts.map(({ surface, whole }) => ({ surface, geometry: whole })))
}
