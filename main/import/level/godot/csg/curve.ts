/** A Curve3D, baked to a polyline as Godot bakes it, since a CSG polygon's triangles follow from its length. */
import { quat, vec3 } from 'gl-matrix'
import {
  dictionaryIn,
  flagIn,
  numberIn,
  packedIn,
  type Properties,
} from '../../../../../core/formats/levels/godot/properties.ts'
import { checkCsgCount } from './brush.ts'

interface BakedPoint {
  position: vec3
  forward: vec3
  /** Radians about `forward`. */
  tilt: number
  distance: number
  up: vec3
}

export interface Curve {
  controlPoints: number
  length: number
  /** The tilt is already in `up`. */
  at(distance: number): Pick<BakedPoint, 'position' | 'forward' | 'up'>
}

export const UP: vec3 = [0, 1, 0]
const MAX_HALVINGS = 10
const NEARLY_PARALLEL = 0.999

function direction(from: vec3, to: vec3): vec3 {
  return vec3.normalize([], vec3.subtract([], to, from))
}

function turned(vector: vec3, axis: vec3, radians: number): vec3 {
  return vec3.transformQuat([], vector, quat.setAxisAngle([], axis, radians))
}

/** The part of `up` that is at right angles to `forward`. */
function upright(up: vec3, forward: vec3): vec3 {
  return vec3.normalize([], vec3.scaleAndAdd([], up, forward, -vec3.dot(up, forward)))
}

/** At an end whose handle has no length, it points at the next control point that lies elsewhere. */
function tangent([a, b, c, d]: vec3[], t: number): vec3 {
  if (t === 0) return direction(a, [b, c].find((point) => !vec3.equals(point, a)) ?? d)
  if (t === 1) return direction([c, b].find((point) => !vec3.equals(point, d)) ?? a, d)
  const quadratic = (p: vec3, q: vec3, r: vec3): vec3 =>
    vec3.lerp([], vec3.lerp([], p, q, t), vec3.lerp([], q, r, t), t)
  return direction(quadratic(a, b, c), quadratic(b, c, d))
}

/** Each segment is halved until its pieces are no longer than the bake interval. */
function polyline(curve: Properties, handles: Float32Array, count: number): BakedPoint[] {
  const tilts = packedIn(dictionaryIn(curve, '_data'), 'tilts', Float32Array)
  const interval = numberIn(curve, 'bake_interval', 0.2)
  // Each control point is stored as its handle in, its handle out and its position.
  const stored = (point: number, part: number): vec3 => handles.subarray(9 * point + 3 * part)
  const points: BakedPoint[] = []
  for (let from = 0; from < (flagIn(curve, 'closed') ? count : count - 1); from++) {
    const to = (from + 1) % count
    const [a, d] = [stored(from, 2), stored(to, 2)]
    const [b, c] = [vec3.add([], a, stored(from, 1)), vec3.add([], d, stored(to, 0))]
    const positionAt = (t: number): vec3 => vec3.bezier([], a, b, c, d, t)
    const add = (t: number): void => {
      const [position, last] = [positionAt(t), points.at(-1)]
      const distance = last ? last.distance + vec3.distance(last.position, position) : 0
      const tilt = (tilts.at(from) ?? 0) * (1 - t) + (tilts.at(to) ?? 0) * t
      points.push({ position, forward: tangent([a, b, c, d], t), tilt, distance, up: UP })
    }
    const halve = (start: number, end: number, depth: number): void => {
      if (depth === MAX_HALVINGS || !(vec3.distance(positionAt(start), positionAt(end)) > interval)) return add(end)
      halve(start, (start + end) / 2, depth + 1)
      halve((start + end) / 2, end, depth + 1)
    }
    if (from === 0) add(0)
    halve(0, 1, 0)
    checkCsgCount('points along its path', points.length, 'at least')
  }
  return points
}

/** Carries the up vector along by parallel transport. On a loop, the twist that is left over is spread along it. */
function transportUp(points: BakedPoint[]): void {
  const [first, last] = [points[0], points.at(-1)!]
  first.up = upright(Math.abs(first.forward[1]) > NEARLY_PARALLEL ? [1, 0, 0] : UP, first.forward)
  for (let i = 1; i < points.length; i++) {
    const [before, point] = [points[i - 1], points[i]]
    const axis = vec3.normalize([], vec3.cross([], before.forward, point.forward))
    point.up = upright(turned(before.up, axis, vec3.angle(before.forward, point.forward)), point.forward)
  }
  if (!vec3.equals(first.position, last.position) || vec3.dot(first.forward, last.forward) < NEARLY_PARALLEL) return
  const twist = vec3.angle(last.up, first.up) * Math.sign(vec3.dot(vec3.cross([], last.up, first.up), first.forward))
  for (const point of points) point.up = turned(point.up, point.forward, (twist * point.distance) / last.distance)
}

/** Undefined if it has no length. */
export function bakeCurve(curve: Properties): Curve | undefined {
  const handles = packedIn(dictionaryIn(curve, '_data'), 'points', Float32Array)
  const controlPoints = Math.floor(handles.length / 9)
  const points = polyline(curve, handles, controlPoints)
  const length = points.at(-1)?.distance ?? 0
  if (!(length > 0 && length < Infinity)) return undefined
  const hasUp = flagIn(curve, 'up_vector_enabled', true)
  if (hasUp) transportUp(points)
  const at: Curve['at'] = (distance) => {
    let [low, high] = [0, points.length - 1]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (distance <= points[middle].distance) high = middle
      else low = middle
    }
    const [a, b] = [points[low], points[high]]
    const share = Math.min(1, (distance - a.distance) / (b.distance - a.distance) || 0)
    const forward = vec3.normalize([], vec3.lerp([], a.forward, b.forward, share))
    const tilt = a.tilt + share * (b.tilt - a.tilt)
    const up = hasUp ? turned(upright(vec3.lerp([], a.up, b.up, share), forward), forward, tilt) : UP
    return { position: vec3.lerp([], a.position, b.position, share), forward, up }
  }
  return { controlPoints, length, at }
}
