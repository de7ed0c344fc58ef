import { decimals, fillTemplate } from '../shared/code.ts'
import type { SpriteRecipe } from '../shared/recipes.ts'
import { rgbaOf } from '../shared/shadow-tint.ts'
import type { ExportFiles } from '../shared/target.ts'
import { glslLookups, spriteValues } from '../shared/template-values.ts'
import quads from './templates/quads.js.txt?raw'
import fragment from './templates/sprite.frag.glsl?raw'
import vertex from './templates/sprite.vert.glsl?raw'

export function glslSprite(recipe: SpriteRecipe): ExportFiles {
  const shared = spriteValues(recipe, 'glsl', glslLookups('atlas'))
  const needsTexel = String(shared.body).includes('texelUv')
  const values = {
    ...shared,
    needsTexel,
    needsLevel: String(shared.body).includes('level'),
    shadowColor: decimals(rgbaOf(recipe.shadowTint, recipe.shadowTint.space)),
    offset: decimals(recipe.offsetTexels),
    copies: recipe.copiesTexels.map((copy) => `[${decimals(copy)}]`).join(', '),
  }
  return {
    files: [
      { name: 'sprite.vert', content: fillTemplate(vertex, values) },
      { name: 'sprite.frag', content: fillTemplate(fragment, values) },
      { name: 'quads.js', content: fillTemplate(quads, values) },
    ],
    steps: [
      'Call `addSprite` of `quads.js` for each sprite, and upload the batch: `position` has two floats a vertex, and the rest four.',
      `Set \`atlas\`${needsTexel ? ', `texelUv` (1 / its size)' : ''} and \`clipFromScreen\`.`,
      `Draw with no culling, and blend with \`${recipe.quads === 'fixed' ? 'SRC_ALPHA' : 'ONE'}, ONE_MINUS_SRC_ALPHA\`.`,
    ],
    notes: [],
  }
}
