/** The ground shader of baked plant shadows, for Unity. */
import { fillTemplate } from '../shared/code.ts'
import type { GroundRecipe } from '../shared/recipes.ts'
import type { ExportFiles } from '../shared/target.ts'
import { groundValues } from '../shared/template-values.ts'
import { unityNotes, unityValues } from './shader-values.ts'
import script from './templates/GrowthTile.cs?raw'
import shader from './templates/ground.shader?raw'

export function unityGround(recipe: GroundRecipe, isUrp: boolean): ExportFiles {
  const values = {
    ...groundValues(recipe, 'hlsl', '_MainTex.Sample(sampler_MainTex'),
    ...unityValues(isUrp, recipe.shadowTint),
  }
  return {
    files: [
      { name: 'Ground.shader', content: fillTemplate(shader, values) },
      { name: 'GrowthTile.cs', content: fillTemplate(script, values) },
    ],
    steps: [
      'Copy this folder into `Assets`, and make a material of `Shadowbench/Ground` for each crop, with its texture and Shift.',
      "Lay the texture with its right along +X and its top along +Z. The tile's mesh needs Read/Write, and must not be Static.",
      'Add `GrowthTile` to each tile, and set its `growth` as the plants grow.',
    ],
    notes: [
      ...(isUrp ? ["The shader has no DepthOnly pass, so keep the renderer's Depth Priming off."] : []),
      ...unityNotes(isUrp, recipe.shadowTint),
    ],
  }
}
