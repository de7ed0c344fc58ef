import type { MeshScene } from '../../scene/mesh-scene.ts'
import type { Technique } from '../technique.ts'
import { baked } from './baked.ts'
import { none } from './none.ts'
import { realTime } from './real-time.ts'

export const meshTechniques: Technique<MeshScene>[] = [none, baked, realTime]
