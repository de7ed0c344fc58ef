/** Blob and planar shadows for one target. */
import { InputError } from '../../base/errors.ts'
import type { DecalRecipe } from '../../engines/shared/recipes.ts'
import type { ExportFiles, ExportTarget } from '../../engines/shared/target.ts'

export function decalFiles(recipe: DecalRecipe, target: ExportTarget): ExportFiles {
  if (recipe.shape === 'planar' && !target.hasStencil) {
    throw new InputError(
      `"planar" has no export for ${target.title}, since it needs a material that writes the stencil; export ` +
        '--technique blob or real-time instead, or --target glsl for the shader to port',
    )
  }
  const written = target.decal(recipe)
  return { ...written, steps: [...written.steps, ...recipe.steps], notes: [...recipe.notes, ...written.notes] }
}
