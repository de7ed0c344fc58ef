/** What the sprite techniques share: the vertex shader, the plain sprite, and one material for each page. */
import { perObject, recentCache } from '../../../base/cache.ts'
import { workingColor, type Rgb } from '../../../base/color.ts'
import { withUniformsAsAttributes } from '../../../frame/glsl.ts'
import type { Material, Pass, Program, Texture, Uniforms } from '../../../frame/pass.ts'
import { screenPass } from '../../../scene/screen-pass.ts'
import type { Sprite, SpriteScene } from '../../../scene/sprite-scene.ts'
import { representativeSprites } from '../../../scenes/sprites/scales.ts'
import type { GpuAtlas } from './gpu-atlas.ts'
import vertex from './quad.vert.glsl?raw'
import { batched, hasTints, plainQuads, type Quad, type QuadValues } from './quads.ts'
import spriteFragment from './sprite.frag.glsl?raw'

export function quadProgram(
  name: string,
  fragment: string,
  ...variants: ('SHADOW_UV' | 'SHIFTED' | 'DEPTH')[]
): Program {
  return { name, vertex: variants.map((variant) => `#define ${variant}\n`).join('') + vertex, fragment }
}

export const spriteProgram = quadProgram('sprite', spriteFragment)
export const coreProgram = quadProgram('opaque core', spriteFragment, 'DEPTH')

const straightProgram = quadProgram('straight sprite', `#define STRAIGHT\n${spriteFragment}`)

export type MaterialOf = (quad: Pick<Quad, 'sprite'>) => Material
type DrawState = Pick<Material, 'blend' | 'depth'>

const OVER: DrawState = { blend: 'premultiplied' }

/** A program that draws only shadows has no use for a tint. */
const withTint = perObject((program: Program): Program => {
  if (!program.fragment.includes('#ifdef TINTED')) return program
  return { ...program, vertex: `#define TINTED\n${program.vertex}`, fragment: `#define TINTED\n${program.fragment}` }
})

export function pageMaterials(
  { view, sprites }: SpriteScene,
  { pages, packedFrames }: GpuAtlas,
  plain: Program,
  uniforms: (page: Texture) => Uniforms = () => ({}),
  state = OVER,
): MaterialOf {
  const program = hasTints(sprites) ? withTint(plain) : plain
  const clipPerPixel = view.screen.map((side) => 2 / side)
  const materials = pages.map((atlas) => ({ program, ...state, uniforms: { atlas, clipPerPixel, ...uniforms(atlas) } }))
  return ({ sprite }) => materials[packedFrames[sprite.frame].frame.page]
}

/** The prefix of a vertex attribute that replaces a uniform. */
const PER_SPRITE = 'own_'
const perSpritePrograms = recentCache<Program>(16)

function withPerSprite(program: Program, names: string[]): Program {
  if (names.length === 0) return program
  return perSpritePrograms(program.vertex + program.fragment + names.join(), () =>
    withUniformsAsAttributes(program, PER_SPRITE, names),
  )
}

/**
 * Materials whose values depend on a sprite's scale, or on whether it casts. A value that is the same for all sprites
 * stays a uniform. The others become vertex attributes, as in an engine, since a material for each sprite would break
 * the batch. In a level, a sprite that casts nothing keeps the plain material.
 */
export function shadowMaterials(
  scene: SpriteScene,
  gpuAtlas: GpuAtlas,
  program: Program,
  valuesOf: (sprite: Sprite, page: Texture) => Record<string, number[]>,
  state = OVER,
): { materialOf: MaterialOf; values: QuadValues } {
  const all = representativeSprites(scene.sprites)
  const kinds = scene.isLevel && all.some(({ casts }) => casts) ? all.filter(({ casts }) => casts) : all
  const [first, ...others] = kinds.map((sprite) => valuesOf(sprite, gpuAtlas.pages[0]))
  const varied = Object.keys(first).filter((name) => others.some((other) => other[name].join() !== first[name].join()))
  const shared = (page: Texture): Uniforms =>
    Object.fromEntries(
      Object.entries(valuesOf(kinds[0], page))
        .filter(([name]) => !varied.includes(name))
        .map(([name, value]) => [name, value.length === 1 ? value[0] : value]),
    )
  const own = ({ sprite }: Quad, name: string): number[] =>
    valuesOf(sprite, gpuAtlas.pages[gpuAtlas.packedFrames[sprite.frame].frame.page])[name]
  const shadowed = pageMaterials(scene, gpuAtlas, withPerSprite(program, varied), shared, state)
  const plainProgram = state.depth ? coreProgram : state.blend === 'straight' ? straightProgram : spriteProgram
  const plain = scene.isLevel ? pageMaterials(scene, gpuAtlas, plainProgram, undefined, state) : shadowed
  return {
    materialOf: (quad) => (quad.sprite.casts ? shadowed : plain)(quad),
    values: Object.fromEntries(varied.map((name) => [PER_SPRITE + name, (quad: Quad) => own(quad, name)])),
  }
}

export function shadowUniforms({ shadow, view }: SpriteScene): { shadowColor: Rgb; shadowOpacity: number } {
  return { shadowColor: workingColor(shadow.color, view.colorSpace), shadowOpacity: shadow.opacity }
}

/** The shadow's colour and opacity, premultiplied. */
export function shadowTint(scene: SpriteScene): number[] {
  const { shadowColor, shadowOpacity } = shadowUniforms(scene)
  return [...shadowColor, 1].map((channel) => channel * shadowOpacity)
}

/** The screen pass for one plain quad a sprite, in as few draw calls as the atlas's pages allow. */
export function batchedFrame(scene: SpriteScene, gpuAtlas: GpuAtlas): Pass[] {
  return [
    screenPass(
      scene.view,
      batched(scene, gpuAtlas, plainQuads(scene, gpuAtlas), pageMaterials(scene, gpuAtlas, spriteProgram)),
    ),
  ]
}
