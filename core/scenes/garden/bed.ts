/** A tile's worth of one crop, whether it is built in or the user's. */
import type { ReadonlyVec3, vec3 } from 'gl-matrix'
import type { Geometry, Planting, PlantPart, Surface } from '../../scene/mesh-scene.ts'
import type { OwnGround } from './own-ground.ts'
import { turnedAboutY } from './shapes.ts'

/** What is drawn on a tile. */
export interface Bed {
  /** One for each material: all the plants in one run, and each by itself. */
  parts: { surface: Surface; whole: Geometry; each: Geometry[] }[]
  /** Each plant with all its materials. */
  plants: Geometry[]
}

export interface CropModel {
  name: string
  /** What sprouts at each stage, in words. */
  stages: string[]
  /** One bed, whose sections sprout in turn, or one for each stage, which takes the place of the last. */
  beds: Bed[]
  /** All that ever grows. */
  planted: PlantPart[]
  /** From the tile's centre along the ground, and up. Sway is not included. */
  reach: number
  height: number
}

/** A crop on its ground. */
export interface Plot {
  crop: CropModel
  planting: Omit<Planting, 'turn'>
  ownGround?: OwnGround
}

/** Stages lie as many whole grey levels apart as eight bits allow. White is left for "no plant". */
export function sectionSpanOf(stages: number): number {
  return Math.floor(255 / stages) / 255
}

/** The ring that plants are modelled for. */
const USUAL_COUNT = 6
const INNER_RING = 0.42

/**
 * Where each plant's points go on its tile. One plant stands in the middle, and up to six on a ring. More are smaller,
 * and a quarter of them stand inside it.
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
