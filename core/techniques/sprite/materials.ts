/** What the sprite techniques share: the vertex shader, the plain sprite, and one material for each page. */
import { screenPass } from '../../render/frame.ts'
import type { Material, Pass, Program, Texture, Uniforms } from '../../render/pass.ts'
import { workingColor, type Rgb } from '../../scene/color.ts'
import type { Sprite, SpriteScene } from '../../scene/sprite-scene.ts'
import { batched, plainQuads, quadMesh, type Quad } from '../../sprites/quads.ts'
import type { Sheet } from '../../sprites/sheet.ts'
import vertex from './quad.vert.glsl?raw'
import spriteFragment from './sprite.frag.glsl?raw'

export function quadProgram(name: string, fragment: string, variant?: 'SHADOW_UV' | 'SHIFTED'): Program {
  return { name, vertex: variant ? `#define ${variant}\n${vertex}` : vertex, fragment }
}

export const spriteProgram = quadProgram('sprite', spriteFragment)

export type MaterialOf = (sprite: Sprite) => Material

export function pageMaterials(
  { view }: SpriteScene,
  { pages, placed }: Sheet,
  program: Program,
  uniforms: (page: Texture) => Uniforms = () => ({}),
  blend: Material['blend'] = 'premultiplied',
): MaterialOf {
  const clipPerPixel = view.screen.map((side) => 2 / side)
  const materials = pages.map((atlas) => ({ program, blend, uniforms: { atlas, clipPerPixel, ...uniforms(atlas) } }))
  return (sprite) => materials[placed[sprite.frame].frame.page]
}

export function shadowUniforms({ shadow, view }: SpriteScene): { shadowColor: Rgb; shadowOpacity: number } {
  return { shadowColor: workingColor(shadow.color, view.colorSpace), shadowOpacity: shadow.opacity }
}

/** The shadow's colour and opacity, premultiplied. */
export function shadowTint(scene: SpriteScene): number[] {
  const { shadowColor, shadowOpacity } = shadowUniforms(scene)
  return [...shadowColor, 1].map((channel) => channel * shadowOpacity)
}

/** A frame of one quad for each sprite, in as few draws as its pages allow. */
export function batchedFrame(
  scene: SpriteScene,
  sheet: Sheet,
  quads: Quad[] = plainQuads(scene, sheet),
  materialOf: MaterialOf = pageMaterials(scene, sheet, spriteProgram),
): Pass[] {
  return [screenPass(scene.view, batched(quadMesh(scene, sheet, quads), scene.sprites.map(materialOf)))]
}
