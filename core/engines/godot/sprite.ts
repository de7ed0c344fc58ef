/**
 * Sprite shadows, for Godot. Godot 3 cannot batch a shader that reads a matrix, so the offset is passed in the quad's
 * vertex colour. Godot 4 multiplies that colour by `modulate`, but can batch such a shader, so there the shader
 * computes the offset.
 */
import { decimals, fillTemplate } from '../shared/code.ts'
import type { SpriteRecipe } from '../shared/recipes.ts'
import { rgbaOf, spaceNotes } from '../shared/shadow-tint.ts'
import type { ExportFiles } from '../shared/target.ts'
import { glslLookups, spriteValues } from '../shared/template-values.ts'
import script from './templates/sprite.gd?raw'
import shader from './templates/sprite.gdshader?raw'

const GODOT_3 = {
  sprite: 'Sprite',
  server: 'VisualServer',
  export: 'export',
  redraw: 'update',
  intersection: 'clip',
  unclipped: 'null, false',
  colorHint: 'hint_color',
}

const GODOT_4: typeof GODOT_3 = {
  sprite: 'Sprite2D',
  server: 'RenderingServer',
  export: '@export',
  redraw: 'queue_redraw',
  intersection: 'intersection',
  unclipped: 'false',
  colorHint: 'source_color',
}

export function godotSprite(recipe: SpriteRecipe, is4: boolean): ExportFiles {
  const { quads, shadowTint } = recipe
  const words = is4 ? GODOT_4 : GODOT_3
  const shared = spriteValues(recipe, 'godot', glslLookups('TEXTURE'))
  const readsMatrix = quads === 'shared' && is4
  const values = {
    ...shared,
    ...words,
    readsMatrix,
    readsColor: quads === 'shared' && !is4,
    hasOffset: readsMatrix || quads === 'fixed',
    needsTexel: String(shared.body).includes('texelUv'),
    shadowColor: decimals(rgbaOf(shadowTint, 'gamma')),
    offset: decimals(recipe.offsetTexels),
    copies: recipe.copiesTexels.map((copy) => `Vector2(${decimals(copy)})`).join(', '),
  }
  const name = `sprite_shadow.${is4 ? 'gdshader' : 'shader'}`
  const hasScript = quads !== 'fixed'
  return {
    files: [
      { name, content: fillTemplate(shader, values) },
      ...(hasScript ? [{ name: 'sprite_shadow.gd', content: fillTemplate(script, values) }] : []),
    ],
    steps: [
      `Copy this folder into the project, and save one ShaderMaterial of \`${name}\`.`,
      `Give each ${words.sprite} that material${hasScript ? ' and the script `sprite_shadow.gd`' : ''}.`,
    ],
    notes: [
      is4
        ? 'Forward+ and Mobile batch from Godot 4.4.'
        : '`modulate` tints and fades sprite and shadow together. In GLES2, phones need EXT_shader_texture_lod.',
      ...(hasScript
        ? ['The shadow shows when the game runs. In the editor, the material alone does not draw right.']
        : []),
      ...spaceNotes(shadowTint, 'gamma', "Godot's 2D renderer"),
    ],
  }
}
