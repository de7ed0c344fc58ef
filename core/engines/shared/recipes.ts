/** What a technique hands to an export target: its maths and tuned values, in no engine's terms. */
import type { Box } from '../../base/box.ts'
import type { Vec2 } from '../../base/vectors.ts'
import type { Filter } from '../../frame/pass.ts'
import type { MeshScene } from '../../scene/mesh-scene.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import type { ShadowTint } from './shadow-tint.ts'

/** In texels of the upright, untrimmed sprite, right and down from its top left. */
export interface OutlineMesh {
  /** The frame's name. */
  name: string
  /** Convex and clockwise. It passes the sprite's edges where the shadow does. Empty if nothing is visible. */
  outline: Vec2[]
  /** Indices into `outline`. */
  triangles: number[]
  /** A rectangle that stays opaque under any filtering. Null where it would be too small to save time. */
  core: Box | null
}

/** Writes the texture lookups into the atlas in one shading language. */
export interface Lookups {
  plain(uv: string): string
  atLevel(uv: string): string
  /** Keeps a compiler from running both sides of an `if`. */
  branch?: string
}

export interface SpriteRecipe {
  kind: 'sprite-shader'
  /** The technique's id. */
  id: string
  scene: SpriteScene
  shadowTint: ShadowTint
  /**
   * `shared`: one grown quad draws sprite and shadow. `behind`: quads of shadow, then the sprite's.
   * `fixed`: the sprite's own quad, with an offset that turns with it.
   */
  quads: 'shared' | 'behind' | 'fixed'
  /** Right and down. */
  offsetTexels: Vec2
  /** The position of each shadow quad, relative to the offset. */
  copiesTexels: Vec2[]
  /** The mip level at which the shadow is sampled. */
  level: number
  /**
   * A frame's box, which holds all of its shadow, is its rectangle snapped outward to multiples of `cell` texels and
   * then grown by the margin.
   */
  cell: number
  marginTexels: number
  /** How far past its frame the sprite itself is drawn, so that a slanted edge is filtered and not cut. */
  edgeTexels: number
  /** Transparent texels that a frame needs around it, where nothing outside its box is drawn. */
  paddingTexels: number
  outlines?: OutlineMesh[]
  /** Notes for the user on how the technique's cost or look in an engine differs from the preview. */
  notes: string[]
  /** The GLSL helper functions that `body` calls. */
  functions: string[]
  /**
   * GLSL that sets `color` from `uv`, `tint`, `shadowColor`, `level` and `texelUv`, and from `shadowUv`, `boxMin` and
   * `boxMax`, or `isShadow`. It is premultiplied, unless the quads are `fixed`.
   */
  body(lookups: Lookups): string[]
}

/** An unlit ground that is shaded by a growth mask in its own alpha. */
export interface GroundRecipe {
  kind: 'masked-ground'
  scene: MeshScene
  shadowTint: ShadowTint
  /** `shift` is where the mask's middle lies in the ground's UVs, then the UVs that it moves for each metre of sway. */
  crops: { name: string; shift: ArrayLike<number>; spanMetres: number; filter: Filter }[]
  vertexFunctions: string[]
  /** GLSL that sets `maskUv` and `ramp` from `artUv`, `origin`, `cosSin`, `growth`, `shift`, `sway` and `seconds`. */
  vertexBody: string[]
  fragmentFunctions: string[]
  /** GLSL that sets `shaded` from `artUv`, `maskUv`, `ramp`, `tint` and `shadowColor`. */
  fragmentBody(lookup: (uv: string) => string): string[]
}

/** A colour that is blended onto the ground. */
export interface DecalRecipe {
  kind: 'decal'
  /** A `blob` is a quad under each caster. For `planar` the caster's own mesh is flattened, through the stencil. */
  shape: 'blob' | 'planar'
  shadowTint: ShadowTint
  /** GLSL helper functions. For a blob they include `blobCover`. */
  functions: string[]
  /** For `planar`: the height of the ground plane, and the sine of the lowest sun elevation that casts. */
  plane?: { height: number; lowestSun: number }
  /** What to do in any engine, after that engine's own steps. */
  steps: string[]
  notes: string[]
}

export type ShaderRecipe = SpriteRecipe | GroundRecipe | DecalRecipe
