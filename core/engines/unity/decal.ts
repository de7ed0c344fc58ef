/** Blob and planar shadows, for Unity. */
import { fillTemplate } from '../shared/code.ts'
import type { DecalRecipe } from '../shared/recipes.ts'
import type { ExportFiles } from '../shared/target.ts'
import { decalValues } from '../shared/template-values.ts'
import { unityNotes, unityValues } from './shader-values.ts'
import shader from './templates/decal.shader?raw'

export function unityDecal(decal: DecalRecipe, isUrp: boolean): ExportFiles {
  const isBlob = decal.shape === 'blob'
  const shaderName = isBlob ? 'Blob' : 'Planar'
  const values = {
    ...decalValues(decal, 'hlsl'),
    ...unityValues(isUrp, decal.shadowTint),
    shaderName,
    needsBasePass: !isBlob && !isUrp,
    toLight: isUrp ? '_MainLightPosition' : '_WorldSpaceLightPos0',
  }
  return {
    files: [{ name: `${shaderName}.shader`, content: fillTemplate(shader, values) }],
    steps: [
      `Copy this folder into \`Assets\`, and make one material of \`Shadowbench/${shaderName}\`.`,
      isBlob
        ? 'Under each caster, lay a Quad of that material on the ground: turn it 90° about X, and remove its collider.'
        : "Add that material at the end of each caster's Materials. It draws only the last submesh, so a mesh of several needs a second renderer with it in every slot.",
    ],
    notes: unityNotes(isUrp, decal.shadowTint),
  }
}
