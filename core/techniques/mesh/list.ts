import { instanced } from '../../render/instancing.ts'
import type { MeshScene } from '../../scene/mesh-scene.ts'
import type { Technique } from '../technique.ts'
import { bakedMask } from './baked-mask.ts'
import { baked } from './baked.ts'
import { blob } from './blob.ts'
import { warningOfFloorOnly } from './floor-only.ts'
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

export const modelTechniques = [
  none,
  ...[bakedMask, realTime].map(warningOfFloorOnly),
  blob,
  planar,
  warningOfFloorOnly(mixed),
].map(instancing)

/** The same ids. Its plants grow and turn, so it bakes a growth mask. */
export const gardenTechniques = [none, baked, realTime, blob, planar, mixedGarden].map(instancing)
