/** Blob shadows, for Unreal. */
import { decimals } from '../shared/code.ts'
import type { DecalRecipe } from '../shared/recipes.ts'
import { rgbaOf, spaceNotes } from '../shared/shadow-tint.ts'
import type { ExportFiles } from '../shared/target.ts'
import { customNode } from './custom-node.ts'

export function unrealDecal({ shadowTint, functions }: DecalRecipe): ExportFiles {
  const color = `vec4 shadowColor = vec4(${decimals(rgbaOf(shadowTint, 'linear'))});`
  const body = [color, 'return vec4(shadowColor.rgb, shadowColor.a * blobCover(2.0 * TexCoord - 1.0));']
  return {
    files: [{ name: 'custom-node.hlsl', content: customNode('blob', functions, body) }],
    steps: [
      'In an Unlit, Translucent material, add a Custom node of `custom-node.hlsl` (CMOT Float 4) with the input below.',
      'Wire its RGB to Emissive Color and its A to Opacity, each through a Component Mask.',
      'Under each caster, lay a Plane of that material a centimetre over the ground. For many, use one Instanced Static Mesh, which is one draw.',
    ],
    tables: {
      Inputs: [
        ['Input', 'Node'],
        ['`TexCoord`', 'Texture Coordinate 0'],
      ],
    },
    notes: spaceNotes(shadowTint, 'linear', 'Unreal'),
  }
}
