import { vec3, type ReadonlyMat4 } from 'gl-matrix'
import type { Vec3 } from '../../../core/base/vectors.ts'

/** Where a light or a camera stands, and how it is turned. It looks down its matrix's -z, whatever the scale. */
export function viewpointOf(m: ReadonlyMat4): { position: Vec3; direction: Vec3; up: Vec3 } {
  const unit = (axis: Vec3, fallback: Vec3): Vec3 =>
    vec3.length(axis) > 0 ? (vec3.normalize(axis, axis) as Vec3) : fallback
  return {
    position: [m[12], m[13], m[14]],
    direction: unit([-m[8], -m[9], -m[10]], [0, 0, -1]),
    up: unit([m[4], m[5], m[6]], [0, 1, 0]),
  }
}
