import { vec3 } from 'gl-matrix'
import { setParams } from '../../../core/preset/params.ts'
import { defaultPreset } from '../../../core/preset/preset.ts'
import { plannerOf } from '../../../core/run/frame-planner.ts'
import type { MeshScene, SceneObject } from '../../../core/scene/mesh-scene.ts'
import { garden } from '../../../core/scenes/garden/garden.ts'

export type Patch = Record<string, unknown>

export function gardenPreset(patch: Patch = {}) {
  return setParams(defaultPreset('garden'), patch)
}

export function gardenPlanner(patch: Patch = {}, seconds = 0) {
  return plannerOf({ preset: gardenPreset(patch), art: null, findings: [] }, seconds)
}

export function gardenScene(patch: Patch = {}, seconds = 0) {
  return garden.build(gardenPreset(patch).params as never, null, seconds)
}

/** An object's triangles in the world, corner by corner: the vertex shader's work, done on the CPU. */
export function placedCorners({ foliage }: MeshScene, { geometry, surface, worldFromObject }: SceneObject) {
  const { mesh, first, count } = geometry
  const { position, section } = mesh.attributes
  const gust = foliage.phase - 0.55 * worldFromObject[12] - 0.35 * worldFromObject[14]
  const sway = [0.8 * Math.sin(gust), 0, 0.6 * Math.sin(gust + 1.2)]
  return [...mesh.indices.subarray(first, first + count)].map((index) => {
    const point = vec3.clone(position.data.subarray(3 * index, 3 * index + 3))
    if (surface.foliage) {
      const [x, y, z, sprout] = section.data.subarray(4 * index)
      vec3.lerp(point, [x, y, z], point, Math.min(1, Math.max(0, (foliage.growth - sprout) / foliage.sectionSpan)))
    }
    vec3.transformMat4(point, point, worldFromObject)
    return vec3.scaleAndAdd(point, point, sway, surface.foliage ? foliage.sway * point[1] : 0)
  })
}
