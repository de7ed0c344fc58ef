/** A CSGPolygon3D: an outline that is extruded, spun about y, or swept along a path. */
import earcut from 'earcut'
import { mat4, vec3, type ReadonlyMat4 } from 'gl-matrix'
import { sumOf } from '../../../../../core/base/lists.ts'
import type { Vec2 } from '../../../../../core/base/vectors.ts'
import {
  countIn,
  flagIn,
  numberIn,
  packedIn,
  type Properties,
} from '../../../../../core/formats/levels/godot/properties.ts'
import { RADIANS_PER_DEGREE } from '../../../../../core/scene/angles.ts'
import { checkCsgCount, type Corner, type Faces } from './brush.ts'
import { UP, type Curve } from './curve.ts'

export interface Path {
  curve: Curve
  worldFromPath: ReadonlyMat4
}

/** Where the outline stands along the way, with the texture's u at each place. */
interface Sweep {
  stations: { nodeFromOutline: mat4; u: number }[]
  hasCaps: boolean
  /** The texture starts again at every station. */
  repeats?: boolean
}

const MODE = { depth: 0, spin: 1, path: 2 }
const ROTATION = { polygon: 0, path: 1, pathFollow: 2 }
const UNIT_SQUARE = [0, 0, 0, 1, 1, 1, 1, 0]

export function followsPath(properties: Properties): boolean {
  return numberIn(properties, 'mode', MODE.depth) === MODE.path
}

/** How far u runs over a sweep of this length. Godot takes the length of one with no path to be a metre. */
function uSpan(properties: Properties, metres: number): number {
  const distance = numberIn(properties, 'path_u_distance', 1)
  return distance > 0 ? metres / distance : 1
}

function plainSweep(properties: Properties): Sweep {
  const isSpun = numberIn(properties, 'mode', MODE.depth) === MODE.spin
  const degrees = numberIn(properties, 'spin_degrees', 360)
  const steps = isSpun ? countIn(properties, 'spin_sides', 8, 3) : 1
  checkCsgCount('points along its path', steps)
  const hasCaps = !isSpun || degrees < 360
  const stations = Array.from({ length: steps + 1 }, (_, step) => ({
    nodeFromOutline: isSpun
      ? mat4.fromYRotation([], (RADIANS_PER_DEGREE * degrees * (hasCaps ? step : step % steps)) / steps)
      : mat4.fromTranslation([], [0, 0, -step * numberIn(properties, 'depth', 1)]),
    u: (uSpan(properties, 1) * step) / steps,
  }))
  return { stations, hasCaps }
}

function pathSweep(properties: Properties, { curve, worldFromPath }: Path): Sweep {
  const isJoined = flagIn(properties, 'path_joined')
  const interval = Math.max(0.001, numberIn(properties, 'path_interval', 1))
  const isByPoints = flagIn(properties, 'path_interval_type')
  const gaps = Math.max(
    1,
    isByPoints ? Math.ceil(curve.controlPoints / interval) - 1 : Math.ceil(curve.length / interval),
  )
  checkCsgCount('points along its path', gaps)
  // A joined path has one more step, from its end back to its start.
  const steps = gaps + Number(isJoined)
  const rotation = numberIn(properties, 'path_rotation', ROTATION.pathFollow)
  const samples = Array.from({ length: gaps + 1 }, (_, step) => curve.at((curve.length * step) / gaps))
  const sampleAt = (step: number): (typeof samples)[number] => samples[step % samples.length]

  const headingAt = (step: number): vec3 => {
    if (rotation === ROTATION.polygon) return [0, 0, -1]
    if (flagIn(properties, 'path_rotation_accurate')) return sampleAt(step).forward
    const before = isJoined ? step + gaps : Math.max(0, step - 1)
    const after = step > gaps ? 1 : Math.min(gaps, step + 1)
    return vec3.subtract([], sampleAt(after).position, sampleAt(before).position)
  }
  const stationAt = (step: number): Sweep['stations'][number] => {
    const { position, up } = sampleAt(step)
    const heading = vec3.normalize([], headingAt(step))
    const wanted = rotation === ROTATION.pathFollow ? up : UP
    const isParallel = vec3.length(vec3.cross([], wanted, heading)) < 1e-5
    const facing = mat4.targetTo(
      [],
      position,
      vec3.add([], position, heading),
      isParallel ? [0, 0, heading[1]] : wanted,
    )
    // Godot puts the path's place in the world into the polygon's own space.
    if (!flagIn(properties, 'path_local')) mat4.multiply(facing, worldFromPath, facing)
    return { nodeFromOutline: facing, u: (uSpan(properties, curve.length) * step) / steps }
  }

  // A step that turns less than the simplify angle from the first of its run lengthens that run.
  const angle = numberIn(properties, 'path_simplify_angle', 0)
  const kept = [0]
  let run: vec3 = [0, 0, 0]
  for (let step = 1; step <= steps; step++) {
    const along = vec3.normalize([], vec3.subtract([], sampleAt(step).position, sampleAt(step - 1).position))
    if (angle > 0 && step > 1 && vec3.dot(run, along) > Math.cos(angle * RADIANS_PER_DEGREE)) kept.pop()
    else run = along
    kept.push(step)
  }
  return { stations: kept.map(stationAt), hasCaps: !isJoined, repeats: !flagIn(properties, 'path_continuous_u', true) }
}

/** Its corners run clockwise. */
function outlineOf(properties: Properties): Vec2[] {
  const flat = properties.has('polygon') ? packedIn(properties, 'polygon', Float32Array) : UNIT_SQUARE
  checkCsgCount('corners in its polygon', flat.length >> 1)
  const outline = Array.from({ length: flat.length >> 1 }, (_, i): Vec2 => [flat[2 * i], flat[2 * i + 1]])
  const area = sumOf(outline.entries(), ([i, [x, y]]) => outline.at(i - 1)![0] * y - outline.at(i - 1)![1] * x)
  return area > 0 ? outline.reverse() : outline
}

/** The sides take the top half of the texture, and each cap a quarter below it. */
export function addPolygon(properties: Properties, path: Path | undefined, faces: Faces): void {
  const outline = outlineOf(properties)
  const cap = earcut(outline.flat())
  if (cap.length === 0 || (followsPath(properties) && !path)) return
  const { stations, hasCaps, repeats } = path ? pathSweep(properties, path) : plainSweep(properties)
  checkCsgCount('triangles', 2 * outline.length * (stations.length - 1), 'at least')
  const cornerAt = (station: number, index: number, u: number, v: number): Corner => {
    const [x, y, z] = vec3.transformMat4([], [...outline[index % outline.length], 0], stations[station].nodeFromOutline)
    return [x, y, z, u, v]
  }
  const [low, high] = [Math.min, Math.max].map((pick) => [0, 1].map((k) => pick(...outline.map((point) => point[k]))))
  const addCap = (station: number): void => {
    for (let at = 0; hasCaps && at < cap.length; at += 3) {
      const [a, b, c] = cap.slice(at, at + 3).map((index) => {
        const [x, y] = outline[index].map((value, k) => (value - low[k]) / (high[k] - low[k]) / 2)
        return cornerAt(station, index, station === 0 ? x : 1 - x, 1 - y)
      })
      if (station === 0) faces.triangle(c, b, a)
      else faces.triangle(a, b, c)
    }
  }
  addCap(0)
  for (let to = 1; to < stations.length; to++) {
    const [u0, u1] = repeats ? [0, 1] : [stations[to - 1].u, stations[to].u]
    for (let i = 0; i < outline.length; i++) {
      const [v0, v1] = [i / outline.length / 2, (i + 1) / outline.length / 2]
      faces.quad(
        [
          cornerAt(to - 1, i, u0, v0),
          cornerAt(to, i, u1, v0),
          cornerAt(to, i + 1, u1, v1),
          cornerAt(to - 1, i + 1, u0, v1),
        ],
        flagIn(properties, 'smooth_faces'),
      )
    }
  }
  addCap(stations.length - 1)
}
