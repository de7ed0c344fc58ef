/** Where a camera looks from or a light shines from, in degrees: yaw from +z toward +x, and pitch above level. */
import type { ReadonlyVec3 } from 'gl-matrix'
import type { Vec3 } from '../base/vectors.ts'

export const RADIANS_PER_DEGREE = Math.PI / 180

export interface Angles {
  yaw: number
  pitch: number
}

/** The unit vector along which it looks or shines. */
export function directionOf(angles: Angles): Vec3 {
  const [yaw, pitch] = [angles.yaw * RADIANS_PER_DEGREE, angles.pitch * RADIANS_PER_DEGREE]
  return [-Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)]
}

export function anglesOf([x, y, z]: ReadonlyVec3): Angles {
  const level = Math.hypot(x, z)
  return {
    yaw: level < 1e-6 ? 0 : Math.atan2(-x, -z) / RADIANS_PER_DEGREE,
    pitch: Math.atan2(-y, level) / RADIANS_PER_DEGREE,
  }
}
