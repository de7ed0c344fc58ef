/** The ground shader of baked plant shadows, for Godot. */
import { decimals, fillTemplate } from '../shared/code.ts'
import type { GroundRecipe } from '../shared/recipes.ts'
import { rgbaOf, spaceNotes } from '../shared/shadow-tint.ts'
import type { ExportFiles } from '../shared/target.ts'
import { groundValues } from '../shared/template-values.ts'
import shader from './templates/ground.gdshader?raw'
import script from './templates/growth_tiles.gd?raw'

export function godotGround(recipe: GroundRecipe, is4: boolean): ExportFiles {
  const values = {
    ...groundValues(recipe, 'godot', 'texture2D(ground'),
    is4,
    shadowColor: decimals(rgbaOf(recipe.shadowTint, 'linear')),
    textureHint: is4 ? 'source_color, filter_linear_mipmap, repeat_disable' : 'hint_albedo',
    matrix: is4 ? 'MODEL_MATRIX' : 'WORLD_MATRIX',
    node: is4 ? 'MultiMeshInstance3D' : 'MultiMeshInstance',
    transform: is4 ? 'Transform3D' : 'Transform',
  }
  const name = `ground.${is4 ? 'gdshader' : 'shader'}`
  return {
    files: [
      { name, content: fillTemplate(shader, values) },
      { name: 'growth_tiles.gd', content: fillTemplate(script, values) },
    ],
    steps: [
      `For each crop, add a ${values.node} with \`growth_tiles.gd\`, and a Material Override of \`${name}\` with its texture and shift.`,
      "Call `lay` with the tile's mesh, whose texture has its right along +X and its top along -Z. Then call `set_tile` whenever a tile changes.",
    ],
    notes: [
      `The colour is for ${is4 ? 'the Forward+ and Mobile renderers' : 'GLES3'}.`,
      ...spaceNotes(recipe.shadowTint, 'linear', "Godot's 3D renderer"),
    ],
  }
}
