/** What a model file holds, as plain data: posed, decompressed and triangulated. Metres, right-handed, y up. */
import type { Rgb } from '../base/color.ts'
import type { Image } from '../base/image.ts'
import { sumOf } from '../base/lists.ts'
import type { Vec3 } from '../base/vectors.ts'
import type { Mesh, Wrap } from '../frame/pass.ts'

export interface Bounds {
  min: Vec3
  max: Vec3
}

export interface ModelTexture {
  /** Index into the model's images. */
  image: number
  wrap: [Wrap, Wrap]
  /** The file asks for nearest filtering, as palettes and pixel art do. */
  nearest: boolean
}

export interface ModelMaterial {
  name: string
  /** Linear light, then alpha. */
  baseColor: [number, number, number, number]
  /** sRGB. Its UV set and transform are already in the mesh's `uv`. */
  texture?: ModelTexture
  normalMap?: ModelTexture
  /** Linear light. */
  emissive: Rgb
  alpha: 'opaque' | 'cutout' | 'blend'
  cutoff: number
  doubleSided: boolean
  unlit: boolean
}

/** A mesh with one material, like a glTF primitive. */
export interface ModelPart {
  /**
   * Always `position` and `normal` (3 each). `uv` (2) if the material has a texture, `tangent` (4) if it has a normal
   * map, and `color` (4, linear) if the file has vertex colours. Front faces wind anticlockwise.
   */
  mesh: Mesh
  material: number
  bounds: Bounds
}

export interface ModelNode {
  /** From the node's name: unique in the model, and free of dots, so that it can stand in a parameter's path. */
  id: string
  /** Indices into the model's parts, which nodes may share. */
  parts: number[]
  /** Column-major 4×4 matrices, one after another: several for GPU instancing. A matrix may mirror. */
  worldFromObject: Float32Array
}

export interface ModelLight {
  /** Unique among the lights, and free of dots. */
  id: string
  kind: 'directional' | 'spot' | 'point'
  /** Linear light. */
  color: Rgb
  /** As the file has it: lux for a directional light, else candela. */
  intensity: number
  position: Vec3
  /** The unit vector along which it shines. */
  direction: Vec3
  /** Metres, or null where the file sets none. */
  range: number | null
  /** From the axis, in radians. */
  innerCone: number
  outerCone: number
}

export interface ModelCamera {
  id: string
  position: Vec3
  direction: Vec3
  up: Vec3
  projection: { kind: 'perspective'; verticalRadians: number } | { kind: 'orthographic'; halfHeight: number }
}

export interface Model {
  name: string
  parts: ModelPart[]
  materials: ModelMaterial[]
  /** Straight alpha, at the file's own size. */
  images: Image[]
  nodes: ModelNode[]
  lights: ModelLight[]
  cameras: ModelCamera[]
  /**
   * Set for a plant that was given as one file for each growth stage. `nodes` holds indices, and node ids may repeat
   * among stages.
   */
  stages?: { name: string; nodes: number[] }[]
}

/** As drawn: a part counts once for each node and instance that shows it. */
export function triangleCount({ nodes, parts }: Model): number {
  const trianglesOf = (node: ModelNode): number => sumOf(node.parts, (part) => parts[part].mesh.indices.length / 3)
  return sumOf(nodes, (node) => (trianglesOf(node) * node.worldFromObject.length) / 16)
}
