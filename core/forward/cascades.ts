/**
 * The cascades of a directional light. By default each is fitted to the bounding sphere of its slice of the camera's
 * frustum and snapped to whole texels (Valient, "Stable rendering of cascaded shadow maps", 2008), so that shadows do
 * not shimmer when the camera moves.
 */
import { mat4, vec3 } from 'gl-matrix'
import { engineOf } from '../engines/engines.ts'
import { splitsOf } from '../engines/shared/engine.ts'
import type { Camera, Light, MeshScene, SceneObject, Sphere } from '../scene/mesh-scene.ts'
import { closeBox } from './close-fit.ts'
import { borderTexels } from './filter.ts'
import { boxAroundObjects, clipFromBox, lookingAlong, type ViewBounds } from './frustum.ts'
import type { MapView } from './map-view.ts'
import { outlinePlanes } from './slice-cull.ts'
import { cullSphereOf, depthOf, isInside, isPerspective, type DepthRange } from './visibility.ts'

/** The size of one cascade's atlas tile, in texels. The width is never less than the height. */
export type CascadeSize = [width: number, height: number]

/** With no shadow distance, the depth range follows the casters in steps of this ratio, so cascades rarely resize. */
const RANGE_STEP = 2 ** (1 / 4)
/** Bounds a texel's footprint on the ground, which would be infinite under a horizontal light. */
const MIN_SINE_OF_ELEVATION = 0.05
const MIN_METRES = 1e-6

function casterRange({ viewFromWorld, near, far }: Camera, casters: SceneObject[]): DepthRange {
  let [nearest, farthest] = [far, near]
  for (const { bounds } of casters) {
    const depth = depthOf(viewFromWorld, bounds.center)
    nearest = Math.min(nearest, depth - bounds.radius)
    farthest = Math.max(farthest, depth + bounds.radius)
  }
  const stepped = (depth: number, round: (value: number) => number): number =>
    RANGE_STEP ** round(Math.log(Math.max(depth, MIN_METRES)) / Math.log(RANGE_STEP))
  const end = stepped(Math.min(farthest, far), Math.ceil)
  return [nearest < end / 64 ? 0 : stepped(nearest, Math.floor), end]
}

/** The depths at which cascades start, then where the last one ends. */
function sliceDepths({ camera, quality }: MeshScene, casters: SceneObject[]): number[] {
  const { cascades, splits, distance } = quality
  const engine = engineOf(quality)
  const [near, far] = distance === null ? casterRange(camera, casters) : [0, Math.min(distance, camera.far)]
  const shares = splits || (distance !== null && engine.settings.stockSplits) ? splitsOf(engine, quality) : undefined
  const ends = Array.from({ length: cascades - 1 }, (_, index) => {
    const even = near + (far - near) * (shares?.[index] ?? (index + 1) / cascades)
    if (shares || !isPerspective(camera)) return even
    // Halfway between even and logarithmic splits (Zhang and others, 2006), as in three.js.
    const start = Math.max(near, far / 1000)
    return (even + start * (far / start) ** ((index + 1) / cascades)) / 2
  })
  return [near, ...ends, far]
}

/**
 * The bounding sphere of a frustum slice. Its radius depends only on the projection and the depths, so turning or
 * moving the camera never resizes it.
 */
function sphereAround(camera: Camera, [near, far]: DepthRange): Sphere {
  const { clipFromView: clip, viewFromWorld } = camera
  const halfDiagonal = Math.hypot(1 / clip[0], 1 / clip[5])
  const [atNear, atFar] = [near, far].map((depth) => halfDiagonal * (isPerspective(camera) ? depth : 1))
  const equallyFar = (far ** 2 + atFar ** 2 - near ** 2 - atNear ** 2) / (2 * Math.max(far - near, MIN_METRES))
  const depth = Math.min(far, Math.max(near, equallyFar))
  const center: vec3 = [-clip[12] / clip[0], -clip[13] / clip[5], -depth]
  vec3.transformMat4(center, center, mat4.invert(mat4.create(), viewFromWorld)!)
  return { center, radius: Math.max(Math.hypot(far - depth, atFar), Math.hypot(depth - near, atNear), MIN_METRES) }
}

/**
 * Widens a light-space box in x and y by `border` texels. Around all the casters this border stays empty, so clamped
 * lookups beyond the map come out lit.
 */
function withBorder({ min, max }: ViewBounds, tile: CascadeSize, border: number): ViewBounds {
  const margin = [0, 1].map((axis) =>
    Math.max(((max[axis] - min[axis]) * border) / (tile[axis] - 2 * border), MIN_METRES),
  )
  return {
    min: [min[0] - margin[0], min[1] - margin[1], min[2]],
    max: [max[0] + margin[0], max[1] + margin[1], max[2]],
  }
}

function snappedBox(centerView: vec3, radius: number, tile: CascadeSize, border: number): ViewBounds {
  const [[left, right], [bottom, top]] = tile.map((side, axis) => {
    const texel = (2 * radius) / (side - 2 * border)
    const start = (Math.round(centerView[axis] / texel) - side / 2) * texel
    return [start, start + side * texel]
  })
  return { min: [left, bottom, 0], max: [right, top, 0] }
}

/** The casters that can shadow the sphere: those that touch it, or lie between it and the light. */
function castersOver(casters: SceneObject[], { center, radius }: Sphere, { direction }: Light): SceneObject[] {
  const centerAlong = vec3.dot(center, direction)
  return casters.filter((caster) => {
    const bounds = cullSphereOf(caster)
    const along = vec3.dot(bounds.center, direction) - centerAlong
    const acrossSquared = vec3.squaredDistance(bounds.center, center) - (along < 0 ? along * along : 0)
    return acrossSquared <= (radius + bounds.radius) ** 2
  })
}

export interface CascadeObjects {
  /** All in the scene, whether or not their shadows can be seen. */
  allCasters: SceneObject[]
  casters: SceneObject[]
  receivers: SceneObject[]
}

type FittedCascade = { box: ViewBounds } & Pick<MapView, 'casters' | 'sphere' | 'endMetres'>

/** The cascades of one light, before they are fitted. */
interface Fitting {
  scene: MeshScene
  light: Light
  viewFromWorld: mat4
  tile: CascadeSize
  border: number
  population: CascadeObjects
  slices: DepthRange[]
}

function widthOf({ min, max }: ViewBounds): number {
  return Math.max(max[0] - min[0], max[1] - min[1])
}

/**
 * With no shadow distance, a box around all the casters holds every shadow, wherever the camera is. The last cascade
 * uses that box, and so does any other whose bounding sphere is wider than it.
 */
function fitStable({ scene, light, viewFromWorld, tile, border, population, slices }: Fitting): FittedCascade[] {
  const boxOf = (objects: SceneObject[]): ViewBounds => boxAroundObjects(objects, viewFromWorld)
  const allCastersBox = scene.quality.distance === null ? withBorder(boxOf(population.allCasters), tile, border) : null
  const withDepthRange = ({ min, max }: ViewBounds, far: number, near: number): ViewBounds => ({
    min: [min[0], min[1], far],
    max: [max[0], max[1], near],
  })
  return slices.map((slice) => {
    if (allCastersBox && slice === slices.at(-1)) {
      // The far plane must include the receivers, or they would lie behind the cleared depth and be shadowed.
      const far = Math.min(allCastersBox.min[2], boxOf(population.receivers).min[2])
      return { box: withDepthRange(allCastersBox, far, allCastersBox.max[2]), casters: population.casters }
    }
    const sphere = sphereAround(scene.camera, slice)
    const centerView = vec3.transformMat4([0, 0, 0], sphere.center, viewFromWorld)
    const snapped = snappedBox(centerView, sphere.radius, tile, border)
    // PCF taps and the normal offset reach a little past the sphere.
    const reached = { center: sphere.center, radius: sphere.radius + (border * widthOf(snapped)) / tile[1] }
    // A point is looked up in the first sphere that holds it, so this one serves from its slice to its own far side.
    const served: DepthRange = [
      slice[0],
      Math.min(slices.at(-1)![1], depthOf(scene.camera.viewFromWorld, sphere.center) + sphere.radius),
    ]
    const outline = outlinePlanes(scene.camera, served, light.direction, reached.radius - sphere.radius)
    const casters = castersOver(population.casters, reached, light).filter(
      (each) => !each.unit || isInside(outline, each),
    )
    const across = allCastersBox && widthOf(allCastersBox) < widthOf(snapped) ? allCastersBox : snapped
    const near = Math.max(centerView[2], boxOf(casters).max[2])
    return { box: withDepthRange(across, centerView[2] - reached.radius, near), casters, sphere }
  })
}

/**
 * The first cascade is extended to the camera's near plane. With no shadow distance, the last one is extended to the
 * farthest receiver.
 */
function fitClose({
  scene: { camera, quality },
  viewFromWorld,
  tile,
  border,
  population,
  slices,
}: Fitting): FittedCascade[] {
  const farthest = -boxAroundObjects(population.receivers, camera.viewFromWorld).min[2]
  return slices.map(([near, far], index) => {
    const isLast = index === slices.length - 1
    const depths: DepthRange = [index > 0 ? near : camera.near, isLast && quality.distance === null ? farthest : far]
    const { box, casters } = closeBox(camera, depths, viewFromWorld, population, border / (tile[1] - 2 * border))
    return { box: withBorder(box, tile, border), casters, endMetres: depths[1] }
  })
}

export function cascadeViews(scene: MeshScene, light: Light, tile: CascadeSize, population: CascadeObjects): MapView[] {
  const viewFromWorld = lookingAlong(light.direction)
  const border = borderTexels(scene.quality.taps, tile[1])
  const depths = sliceDepths(scene, population.casters)
  const slices = depths.slice(1).map((far, index): DepthRange => [depths[index], far])
  const fit = scene.quality.fit === 'close' ? fitClose : fitStable
  return fit({ scene, light, viewFromWorld, tile, border, population, slices }).map(({ box, ...fitted }) => {
    const { min, max } = box
    const [across, along] = [0, 1].map((axis) => (max[axis] - min[axis]) / tile[axis])
    const texelSpan = Math.max(across, along)
    const margin = texelSpan * border
    return {
      ...fitted,
      viewFromWorld,
      clipFromView: clipFromBox({ min: [min[0], min[1], min[2] - margin], max: [max[0], max[1], max[2] + margin] }),
      texelSpan,
      metresPerTexel: Math.max(across, along / Math.max(Math.abs(light.direction[1]), MIN_SINE_OF_ELEVATION)),
    }
  })
}
