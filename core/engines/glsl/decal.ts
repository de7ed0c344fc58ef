/** Blob and planar shadows, for plain GLSL. */
import { decimals, fillTemplate } from '../shared/code.ts'
import type { DecalRecipe } from '../shared/recipes.ts'
import { rgbaOf } from '../shared/shadow-tint.ts'
import type { ExportFiles } from '../shared/target.ts'
import { decalValues } from '../shared/template-values.ts'
import fragment from './templates/decal.frag.glsl?raw'
import vertex from './templates/decal.vert.glsl?raw'

export function glslDecal(decal: DecalRecipe): ExportFiles {
  const { shape: id, shadowTint } = decal
  const values = { ...decalValues(decal, 'glsl'), shadowColor: decimals(rgbaOf(shadowTint, shadowTint.space)) }
  return {
    files: [
      { name: `${id}.vert`, content: fillTemplate(vertex, values) },
      { name: `${id}.frag`, content: fillTemplate(fragment, values) },
    ],
    steps: [
      id === 'blob'
        ? 'Put a quad on the ground under each caster, all in one mesh, and set `clipFromWorld`.'
        : 'Draw each caster again with `clipFromWorld`, `worldFromObject` and `toLight`. So that a pixel darkens once, use `stencilFunc(NOTEQUAL, 1, 1)` and `stencilOp(KEEP, KEEP, REPLACE)`.',
      'Draw after all that is opaque. Test depth but write none, set `polygonOffset(-1, -8)`, and blend with `ONE, ONE_MINUS_SRC_ALPHA`.',
    ],
    notes: [],
  }
}
