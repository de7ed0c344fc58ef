/** What the techniques for 3D scenes have in common. */
import { perObject } from '../../../base/cache.ts'
import { mapInSteps, resumable, type Steps } from '../../../base/steps.ts'
import { instanced } from '../../../frame/instancing.ts'
import type { MeshScene, SceneObject } from '../../../scene/mesh-scene.ts'
import type { Technique } from '../technique.ts'
import { findingFloors } from './floors.ts'
import { grownBounds } from './footprints.ts'

/** From worst to best. A growth mask holds plants as seen from above, a flattened copy is exact on flat ground, and a shadow mask is true on any. */
export const USUAL_LOOKS = { spot: 0, maskFromAbove: 1, mixedFromAbove: 2, flattened: 3, mask: 4, mixed: 5, exact: 6 }

/** What no shadow that is rendered once can follow. */
export const BAKED_CANNOT_FOLLOW = {
  'light-moves': 'A baked shadow cannot follow a moving light.',
  'objects-move': 'A baked shadow stays behind when its caster moves.',
}

/** Instancing is the engine's doing, so it serves every technique alike, and the baseline too. */
export function meshTechnique<Scene extends MeshScene, Params>(
  definition: Technique<Scene, Params> & { usualLooks: number },
): Technique<Scene, Params> {
  return {
    ...definition,
    plan(scene, params) {
      const passes = definition.plan(scene, params)
      return scene.quality.instancing ? passes.map(instanced) : passes
    },
  }
}

const findingBounds = perObject((objects: SceneObject[]) =>
  resumable(() => mapInSteps(objects, ({ geometry }) => grownBounds(geometry))),
)

/** The `prepare` of a technique that goes through every triangle to find what stands where. */
export function* prepareFloors({ objects }: MeshScene): Steps {
  yield* findingBounds(objects).steps()
  yield* findingFloors(objects).steps()
}
