/** The baked-plant ground shader for one target, with the crops and import settings that every target needs. */
import { decimal, decimals } from '../../engines/shared/code.ts'
import type { GroundRecipe } from '../../engines/shared/recipes.ts'
import type { ExportFiles, ExportTarget } from '../../engines/shared/target.ts'
import { quoted } from './readme.ts'
import { textureSettings } from './texture-settings.ts'

export function groundFiles(recipe: GroundRecipe, target: ExportTarget): ExportFiles {
  const { scene, crops } = recipe
  const { steps, notes, tables, files } = target.ground(recipe)
  return {
    files,
    steps: [
      'Run `shadowbench bake` on the same inputs, and import its ground textures with the settings below.',
      ...steps,
    ],
    tables: {
      ...tables,
      Crops: [
        ['Crop', 'Shift', 'The texture spans'],
        ...crops.map(({ name, shift, spanMetres }) => [quoted(name), decimals(shift), `${decimal(spanMetres)} m`]),
      ],
      'Import settings': textureSettings(target, 'mask', scene.view, crops[0].filter),
    },
    notes: [
      "The plants' own shader is yours. For the leaves to move with their shadow, add `swayAt` times their height, or set the sway to 0.",
      ...notes,
    ],
  }
}
