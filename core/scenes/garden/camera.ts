import { mat4 } from 'gl-matrix'
import { clipFromBox } from '../../forward/frustum.ts'
import type { Camera } from '../../scene/mesh-scene.ts'
import { cornerOf, type Tile, type TileShape } from './field.ts'
import { BANK_DEPTH } from './ground.ts'
import type { GardenParams } from './params.ts'
import { radians } from './shapes.ts'

/** Room around the field, as a share of its size. */
const MARGIN = 0.05

/** Rotates a ground point into the camera's axes: to its right, and toward it. `yaw` is in degrees. */
export function facing(yaw: number, x: number, z: number): [right: number, near: number] {
  const [sin, cos] = [Math.sin(radians(yaw)), Math.cos(radians(yaw))]
  return [x * cos - z * sin, x * sin + z * cos]
}

/** An orthographic camera, fitted tightly around the field and its bank of earth. */
export function framingCamera(tiles: Tile[], shape: TileShape, plantHeight: number, params: GardenParams): Camera {
  const { pitch, yaw } = params.camera
  const [width, height] = params.screen
  const [sin, cos] = [Math.sin(radians(pitch)), Math.cos(radians(pitch))]
  const centers = tiles.map(({ x, z }) => facing(yaw, x, z))
  const corners = shape.sides.map((_, index) => facing(yaw, ...cornerOf(shape, index)))
  const [[left, right], [back, front]] = [0, 1].map((axis) => {
    const [along, reach] = [centers.map((point) => point[axis]), Math.max(...corners.map((point) => point[axis]))]
    return [Math.min(...along) - reach, Math.max(...along) + reach]
  })
  // Plants stand well inside their tile, so those of the back row rise less than their height above its edge.
  const top = Math.max(-back * sin, plantHeight * cos - (back + 0.4) * sin)
  const bottom = -front * sin - BANK_DEPTH * cos
  const metresPerPixel = (1 + MARGIN) * Math.max((right - left) / width, (top - bottom) / height)
  const [halfWidth, halfHeight] = [(width * metresPerPixel) / 2, (height * metresPerPixel) / 2]
  const [x, y] = [(left + right) / 2, (top + bottom) / 2]
  const [nearest, farthest] = [front * cos + plantHeight, back * cos - BANK_DEPTH]
  const viewFromWorld = mat4.fromXRotation(mat4.create(), radians(pitch))
  mat4.rotateY(viewFromWorld, viewFromWorld, -radians(yaw))
  // The camera stands just in front of the field, since the shadow distance is measured from it.
  viewFromWorld[14] = -nearest
  const far = nearest - farthest
  return {
    viewFromWorld,
    clipFromView: clipFromBox({ min: [x - halfWidth, y - halfHeight, -far], max: [x + halfWidth, y + halfHeight, 0] }),
    near: 0,
    far,
  }
}
