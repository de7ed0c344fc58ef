import type { MeshScene } from '../../scene/mesh-scene.ts'
import type { Technique } from '../technique.ts'
import { bakedMask } from './baked-mask.ts'
import { baked } from './baked.ts'
import { blob } from './blob.ts'
import { mixed, mixedGarden } from './mixed.ts'
import { none } from './none.ts'
import { planar } from './planar.ts'
import { realTime } from './real-time.ts'

export const modelTechniques: Technique<MeshScene>[] = [none, bakedMask, realTime, blob, planar, mixed]

/** The same ids. Its plants grow and turn, so it bakes a growth mask. */
export const gardenTechniques: Technique<MeshScene>[] = [none, baked, realTime, blob, planar, mixedGarden]
