/** What the sprite techniques share: the vertex shader, the plain sprite, and one material for each page. */
import { recentCache } from '../../../base/cache.ts'
import { workingColor, type Rgb } from '../../../base/color.ts'
import type { Material, Pass, Program, Texture, Uniforms } from '../../../frame/pass.ts'
import { screenPass } from '../../../scene/screen-pass.ts'
import type { Sprite, SpriteScene } from '../../../scene/sprite-scene.ts'
import { kindsOf } from '../../../scenes/sprites/scales.ts'
import type { Technique } from '../technique.ts'
import { makingPaddedSheet, type Sheet } from './gpu-atlas.ts'
import vertex from './quad.vert.glsl?raw'
import { batched, plainQuads, type Quad, type QuadValues } from './quads.ts'
import type { Reach } from './reach.ts'
import spriteFragment from './sprite.frag.glsl?raw'

export interface SpriteTechnique<Params = unknown> extends Technique<SpriteScene, Params> {
  /** How far its lookups go from a frame, at every scale in the scene. */
  reach(scene: SpriteScene, params: Params): Reach
}

/** Unless it says otherwise, it is prepared by padding the atlas for its reach. */
export function spriteTechnique<Params>(definition: SpriteTechnique<Params>): SpriteTechnique<Params> {
  return {
    prepare: (scene, params) => makingPaddedSheet(scene, definition.reach(scene, params)).steps(),
    ...definition,
  }
}

export function quadProgram(
  name: string,
  fragment: string,
  ...variants: ('SHADOW_UV' | 'SHIFTED' | 'DEPTH')[]
): Program {
  return { name, vertex: variants.map((variant) => `#define ${variant}\n`).join('') + vertex, fragment }
}

export const spriteProgram = quadProgram('sprite', spriteFragment)
export const coreProgram = quadProgram('opaque core', spriteFragment, 'DEPTH')

export type MaterialOf = (quad: Pick<Quad, 'sprite'>) => Material
type DrawState = Pick<Material, 'blend' | 'depth'>

const OVER: DrawState = { blend: 'premultiplied' }

export function pageMaterials(
  { view }: SpriteScene,
  { pages, placed }: Sheet,
  program: Program,
  uniforms: (page: Texture) => Uniforms = () => ({}),
  state = OVER,
): MaterialOf {
  const clipPerPixel = view.screen.map((side) => 2 / side)
  const materials = pages.map((atlas) => ({ program, ...state, uniforms: { atlas, clipPerPixel, ...uniforms(atlas) } }))
  return ({ sprite }) => materials[placed[sprite.frame].frame.page]
}

const perVertexPrograms = recentCache<Program>(16)

/** The program with some of its fragment shader's uniforms coming from the vertices, as attributes named `own_…`. */
function withPerVertex(program: Program, names: string[]): Program {
  if (names.length === 0) return program
  return perVertexPrograms(program.vertex + program.fragment + names.join(), () =>
    names.reduce((result, name) => {
      const [declaration, precision = 'mediump', type] = new RegExp(`uniform (?:(\\w+p) )?(\\w+) ${name};`).exec(
        result.fragment,
      )!
      const typed = `${precision} ${type}`
      const main = `attribute ${typed} own_${name};\nvarying ${typed} ${name};\n\nvoid main() {\n  ${name} = own_${name};`
      return {
        ...result,
        vertex: result.vertex.replace('void main() {', main),
        fragment: result.fragment.replace(declaration, `varying ${typed} ${name};`),
      }
    }, program),
  )
}

/**
 * Materials whose values follow a sprite's scale, or whether it casts. What all sprites agree on stays a uniform. The rest
 * travels in the vertices, as it would in an engine, since a material for each sprite would break the batch.
 */
export function shadowMaterials(
  scene: SpriteScene,
  sheet: Sheet,
  program: Program,
  valuesOf: (sprite: Sprite, page: Texture) => Record<string, number[]>,
  state = OVER,
): { materialOf: MaterialOf; values: QuadValues } {
  const kinds = kindsOf(scene.sprites)
  const [first, ...others] = kinds.map((sprite) => valuesOf(sprite, sheet.pages[0]))
  const varied = Object.keys(first).filter((name) => others.some((other) => other[name].join() !== first[name].join()))
  const shared = (page: Texture): Uniforms =>
    Object.fromEntries(
      Object.entries(valuesOf(kinds[0], page))
        .filter(([name]) => !varied.includes(name))
        .map(([name, value]) => [name, value.length === 1 ? value[0] : value]),
    )
  const own = ({ sprite }: Quad, name: string): number[] =>
    valuesOf(sprite, sheet.pages[sheet.placed[sprite.frame].frame.page])[name]
  return {
    materialOf: pageMaterials(scene, sheet, withPerVertex(program, varied), shared, state),
    values: Object.fromEntries(varied.map((name) => [`own_${name}`, (quad: Quad) => own(quad, name)])),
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

/** A frame of one plain quad for each sprite, in as few draws as its pages allow. */
export function batchedFrame(scene: SpriteScene, sheet: Sheet): Pass[] {
  return [
    screenPass(scene.view, batched(scene, sheet, plainQuads(scene, sheet), pageMaterials(scene, sheet, spriteProgram))),
  ]
}
