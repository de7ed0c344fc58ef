import { mat4 } from 'gl-matrix'
import type { SceneKind } from '../scene/kind.ts'
import type { MeshScene } from '../scene/mesh-scene.ts'
import { none } from '../techniques/mesh/none.ts'
import { gardenParams, type GardenParams } from './params.ts'

export type { GardenParams }

export const garden: SceneKind<MeshScene, GardenParams> = {
  params: gardenParams,
  techniques: [none],
  build: (params) => ({
    view: params,
    camera: { viewFromWorld: mat4.create(), clipFromView: mat4.create() },
    lights: [{ kind: 'directional', direction: [0, -1, 0], shadow: { color: [0, 0, 0], opacity: 0 } }],
    foliage: { growth: params.growth, sectionSpan: 1, sway: 0, phase: 0 },
    objects: [],
  }),
}
