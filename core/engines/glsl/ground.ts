/** The ground shader of baked plant shadows, for plain GLSL. */
import { decimals, fillTemplate } from '../shared/code.ts'
import type { GroundRecipe } from '../shared/recipes.ts'
import { rgbaOf } from '../shared/shadow-tint.ts'
import type { ExportFiles } from '../shared/target.ts'
import { groundValues } from '../shared/template-values.ts'
import fragment from './templates/ground.frag.glsl?raw'
import vertex from './templates/ground.vert.glsl?raw'

export function glslGround(recipe: GroundRecipe): ExportFiles {
  const shadowColor = decimals(rgbaOf(recipe.shadowTint, recipe.shadowTint.space))
  const values = { ...groundValues(recipe, 'glsl', 'texture2D(ground'), shadowColor }
  return {
    files: [
      { name: 'ground.vert', content: fillTemplate(vertex, values) },
      { name: 'ground.frag', content: fillTemplate(fragment, values) },
    ],
    steps: [
      "Lay the texture with its right along +x and its top along -z, and give each tile's vertices its `tile` attribute.",
      'Draw each crop with its `ground` and `shift`, and with `clipFromWorld` and `seconds`.',
    ],
    notes: [],
  }
}
