import type { Light, SceneObject, Sphere } from '../scene/mesh-scene.ts'
import type { Plane, Projection } from './visibility.ts'

/** One cascade, one face of a cube, or a spot light's whole map. */
export interface MapView extends Projection {
  casters: SceneObject[]
  /** The longer side of a texel, square to the light: in metres, or for a spot or point light at a metre from it. */
  texelSpan: number
  /** The longer side of a texel on level ground, or square to a spot or point light at half its range. */
  metresPerTexel: number
  /** A point inside this takes this cascade, unless an earlier one has it. The last cascade takes all that is left. */
  sphere?: Sphere
  /** The same under a close fit, for a point that is less deep than this in the camera's view. */
  endMetres?: number
}

/** False where a caster is outside the camera's view and its shadow, too, leads away from it. */
export function mayShadeView(cameraPlanes: Plane[], { kind, position, direction }: Light, caster: Sphere): boolean {
  const { center, radius } = caster
  for (const plane of cameraPlanes) {
    const inside = plane[0] * center[0] + plane[1] * center[1] + plane[2] * center[2] + plane[3] + radius
    if (inside >= 0) continue
    const leadsAway =
      kind === 'directional'
        ? plane[0] * direction[0] + plane[1] * direction[1] + plane[2] * direction[2] <= 0
        : plane[0] * position[0] + plane[1] * position[1] + plane[2] * position[2] + plane[3] >= inside
    if (leadsAway) return false
  }
  return true
}
