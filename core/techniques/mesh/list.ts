import { perObject } from '../../cache.ts'
import { instanced } from '../../render/instancing.ts'
import type { MeshScene, SceneObject } from '../../scene/mesh-scene.ts'
import { mapInSteps, resumable } from '../../steps.ts'
import type { Technique } from '../technique.ts'
import { bakedMask } from './baked-mask.ts'
import { baked } from './baked.ts'
import { blob } from './blob.ts'
import { grownBounds } from './figures.ts'
import { warningOfFloorOnly } from './floor-only.ts'
import { findingFloors } from './floors.ts'
import { mixed, mixedGarden } from './mixed.ts'
import { none } from './none.ts'
import { planar } from './planar.ts'
import { realTime } from './real-time.ts'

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
