/**
 * Caster culling for one cascade, as Godot and Unity do it: a caster is left out if, seen from the light, it lies
 * beside the part of the camera's frustum that the cascade serves.
 */
import { vec3, type ReadonlyVec3 } from 'gl-matrix'
import type { Camera } from '../scene/mesh-scene.ts'
import { frustumCorners } from './frustum.ts'
import type { DepthRange, Plane } from './visibility.ts'

/** The planes along the light that pass through two corners of a slice, and have it all inside, grown by `margin`. */
export function outlinePlanes(camera: Camera, depths: DepthRange, direction: ReadonlyVec3, margin: number): Plane[] {
  const corners = frustumCorners(camera, depths).map(({ center }) => center)
  return corners.flatMap((from) =>
    corners.flatMap((to): Plane[] => {
      const normal = vec3.cross([0, 0, 0], vec3.subtract([0, 0, 0], to, from), direction)
      if (vec3.length(normal) < margin) return []
      const offset = margin - vec3.dot(vec3.normalize(normal, normal), from)
      const holdsAll = corners.every((corner) => vec3.dot(normal, corner) + offset > margin / 2)
      return holdsAll ? [[normal[0], normal[1], normal[2], offset]] : []
    }),
  )
}
