import type { Camera } from '../scene/mesh-scene.ts'
import { clipFromBox, lookingAlong } from '../techniques/mesh/frustum.ts'
import { TILE_INRADIUS, TILE_RADIUS, type Tile } from './field.ts'
import { BANK_DEPTH } from './ground.ts'
import { radians } from './shapes.ts'

const PITCH = radians(44)
/** Room around the field, as a share of its size. */
const MARGIN = 0.05

/** Orthographic, looking down along -z, as close as shows the whole field and its bank. */
export function framingCamera(tiles: Tile[], plantHeight: number, [width, height]: [number, number]): Camera {
  const [sin, cos] = [Math.sin(PITCH), Math.cos(PITCH)]
  const [xs, zs] = [tiles.map(({ x }) => x), tiles.map(({ z }) => z)]
  const [left, right] = [Math.min(...xs) - TILE_INRADIUS, Math.max(...xs) + TILE_INRADIUS]
  const [back, front] = [Math.min(...zs) - TILE_RADIUS, Math.max(...zs) + TILE_RADIUS]
  // Plants stand well inside their tile, so those of the back row rise less than their height above its corner.
  const top = Math.max(-back * sin, plantHeight * cos - (back + 0.4 * TILE_RADIUS) * sin)
  const bottom = -front * sin - BANK_DEPTH * cos
  const metresPerPixel = (1 + MARGIN) * Math.max((right - left) / width, (top - bottom) / height)
  const [halfWidth, halfHeight] = [(width * metresPerPixel) / 2, (height * metresPerPixel) / 2]
  const [x, y] = [(left + right) / 2, (top + bottom) / 2]
  const [nearest, farthest] = [front * cos + plantHeight, back * cos - BANK_DEPTH]
  // It stands just before the field, which is where a shadow distance starts.
  const viewFromWorld = lookingAlong([0, -sin, -cos])
  viewFromWorld[14] = -nearest
  const far = nearest - farthest
  return {
    viewFromWorld,
    clipFromView: clipFromBox({ min: [x - halfWidth, y - halfHeight, -far], max: [x + halfWidth, y + halfHeight, 0] }),
    near: 0,
    far,
  }
}
