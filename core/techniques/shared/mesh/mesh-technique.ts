import { perObject } from '../../../base/cache.ts'
import { mapInSteps, resumable } from '../../../base/steps.ts'
import { instanced } from '../../../frame/instancing.ts'
import type { MeshScene, SceneObject } from '../../../scene/mesh-scene.ts'
import { baked } from '../../baked-growth-mask/baked-growth-mask.ts'
import { bakedMask } from '../../baked-shadow-mask/baked-shadow-mask.ts'
import { blob } from '../../blob/blob.ts'
import { mixed, mixedGarden } from '../../mixed/mixed.ts'
import { none } from '../../none/meshes.ts'
import { planar } from '../../planar/planar.ts'
import { realTime } from '../../real-time/real-time.ts'
import type { Technique } from '../technique.ts'
import { warningOfFloorOnly } from './floor-only.ts'
import { findingFloors } from './floors.ts'
import { grownBounds } from './footprints.ts'

/** Instancing is the engine's doing, so it serves every technique alike, and `none` too. */
function instancing(technique: Technique<MeshScene>): Technique<MeshScene> {
  return {
    ...technique,
    plan(scene, params) {
      const passes = technique.plan(scene, params)
      return scene.quality.instancing ? passes.map(instanced) : passes
    },
  }
}

const findingBounds = perObject((objects: SceneObject[]) =>
  resumable(() => mapInSteps(objects, ({ geometry }) => grownBounds(geometry))),
)

/** For a technique that goes through every triangle to find what stands where. */
function onFloors(technique: Technique<MeshScene>): Technique<MeshScene> {
  return {
    ...technique,
    *prepare({ objects }) {
      yield* findingBounds(objects).steps()
      yield* findingFloors(objects).steps()
    },
  }
}

export const modelTechniques = [
  none,
  ...[bakedMask, realTime].map(warningOfFloorOnly),
  ...[blob, planar, warningOfFloorOnly(mixed)].map(onFloors),
].map(instancing)

/** The same ids. Its plants grow and turn, so it bakes a growth mask. */
export const gardenTechniques = [none, baked, realTime, blob, planar, mixedGarden].map(instancing)
