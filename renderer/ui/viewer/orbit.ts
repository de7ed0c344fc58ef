/** Moves a model scene's camera. Steps are in CSS pixels. */
import { vec3 } from 'gl-matrix'
import { RADIANS_PER_DEGREE } from '../../../core/scene/angles.ts'
import { layoutOf } from '../../../core/scenes/level/layout.ts'
import { orbitOf, type Orbit } from '../../../core/scenes/level/orbit.ts'
import { levelParams, levelScene } from '../state/selection.ts'
import { changeParams, project } from '../state/session.ts'
import { camera, pictureSize } from '../state/view-state.ts'

const DEGREES_PER_PX = 0.4
/** The limits of the camera's distance, in radii of the model's bounding sphere. */
const DOLLY = { nearest: 0.002, farthest: 50 }

export function orbit(): Orbit {
  return orbitOf(levelParams.peek()!, project.peek()!.model)
}

/** At the depth of the target. */
export function metresPerCssPx(): number {
  const { distance, fov } = orbit()
  return (2 * distance * Math.tan((fov / 2) * RADIANS_PER_DEGREE)) / (pictureSize.peek().height * camera.peek().zoom)
}

/** The camera's right, up and back, in the world. */
export function cameraAxes(): vec3[] {
  const { viewFromWorld } = levelScene.peek()!.camera
  return [0, 1, 2].map((row) => [viewFromWorld[row], viewFromWorld[row + 4], viewFromWorld[row + 8]])
}

export function turnCamera(dx: number, dy: number): void {
  const { yaw, pitch } = orbit()
  changeParams({
    'camera.yaw': ((yaw - dx * DEGREES_PER_PX + 900) % 360) - 180,
    'camera.pitch': Math.min(90, Math.max(-90, pitch + dy * DEGREES_PER_PX)),
  })
}

export function panCamera(dx: number, dy: number): void {
  const [right, up] = cameraAxes()
  const metres = metresPerCssPx()
  const target = vec3.scaleAndAdd([0, 0, 0], orbit().target, right, -dx * metres)
  changeParams({ 'camera.target': vec3.scaleAndAdd(target, target, up, dy * metres) })
}

/** A factor above 1 comes nearer. */
export function dollyCamera(factor: number): void {
  const { radius } = layoutOf(project.peek()!.model).sphere
  const distance = Math.min(DOLLY.farthest * radius, Math.max(DOLLY.nearest * radius, orbit().distance / factor))
  changeParams({ 'camera.distance': distance })
}
