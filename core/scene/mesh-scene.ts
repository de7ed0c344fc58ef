/** A 3D scene, as the mesh techniques see it. The world is in metres, right-handed, with y up. */
import type { ReadonlyMat4, ReadonlyVec3 } from 'gl-matrix'
import type { Mesh, Texture } from '../render/pass.ts'
import type { Rgb } from './color.ts'
import type { ViewParams } from './view.ts'

/** A run of a mesh's indices. The mesh has `position` and `color`, the latter in the working colour space. */
export interface Geometry {
  mesh: Mesh
  first: number
  count: number
}

/** Unlit: the vertex colour, times the texture if there is one. Objects that share one are drawn with one material. */
export interface Surface {
  /** Needs the attribute `uv`. */
  texture?: Texture
  doubleSided: boolean
  /**
   * Grows and sways with the scene's `foliage`. Needs the attribute `section`: the point that a vertex grows out of,
   * then the growth at which it sprouts.
   */
  foliage: boolean
}

export interface Sphere {
  center: ReadonlyVec3
  radius: number
}

/** What stands on a flat receiver, which is all that a growth mask needs to know. Both share the receiver's origin. */
export interface Planting {
  /** Plantings with equal keys have the same plants. */
  key: string
  plants: Geometry
  /** How far the plants are turned about y, in radians. The receiver itself is neither turned nor scaled. */
  turn: number
  /** The side of the square, centred on the origin, that the receiver's texture spans: u along x, v along z. */
  textureSpan: number
  /** From the origin to the receiver's nearest edge. */
  inradius: number
}

export interface SceneObject {
  geometry: Geometry
  surface: Surface
  worldFromObject: ReadonlyMat4
  /** In world space. Holds the object at any growth and at any moment. */
  bounds: Sphere
  castsShadow: boolean
  receivesShadow: boolean
  planting?: Planting
}

/** Clip-space y = -1 is the top of the picture. */
export interface Camera {
  viewFromWorld: ReadonlyMat4
  clipFromView: ReadonlyMat4
}

export interface DirectionalLight {
  kind: 'directional'
  /** The unit vector along which the light travels. */
  direction: ReadonlyVec3
  /** Laid over what the light does not reach. The colour is in the working colour space. */
  shadow: { color: Rgb; opacity: number }
}

export type Light = DirectionalLight

export interface Foliage {
  /** From 0 to 1. */
  growth: number
  /** The growth that a section takes from sprouting to its full size. */
  sectionSpan: number
  /** The farthest that a point sways, for each metre of its height. */
  sway: number
  /** Where the sway is in its cycle, in radians. */
  phase: number
}

export interface MeshScene {
  view: ViewParams
  camera: Camera
  /** The main light comes first. */
  lights: [Light, ...Light[]]
  foliage: Foliage
  /** In drawing order: what hides comes before what is hidden. */
  objects: SceneObject[]
}
