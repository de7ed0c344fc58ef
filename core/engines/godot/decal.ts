/** Blob shadows, for Godot. */
import { decimals, fillTemplate } from '../shared/code.ts'
import type { DecalRecipe } from '../shared/recipes.ts'
import { rgbaOf, spaceNotes } from '../shared/shadow-tint.ts'
import type { ExportFiles } from '../shared/target.ts'
import { decalValues } from '../shared/template-values.ts'
import shader from './templates/blob.gdshader?raw'

export function godotDecal(decal: DecalRecipe, is4: boolean): ExportFiles {
  const name = `blob.${is4 ? 'gdshader' : 'shader'}`
  const values = { ...decalValues(decal, 'godot'), shadowColor: decimals(rgbaOf(decal.shadowTint, 'linear')) }
  return {
    files: [{ name, content: fillTemplate(shader, values) }],
    steps: [
      `Copy this folder into the project, and save one ShaderMaterial of \`${name}\`.`,
      'Under each caster, lay a PlaneMesh of that material a centimetre over the ground. For many, use one MultiMesh, which is one draw.',
    ],
    notes: spaceNotes(decal.shadowTint, 'linear', "Godot's 3D renderer"),
  }
}
