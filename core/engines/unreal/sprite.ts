/**
 * Sprite shadows, for Unreal. Paper2D passes a material no per-sprite data but the colour, so the offset is computed
 * from the screen-space derivatives of the UVs.
 */
import { decimal, decimals, fillTemplate } from '../shared/code.ts'
import type { SpriteRecipe } from '../shared/recipes.ts'
import { rgbaOf, spaceNotes } from '../shared/shadow-tint.ts'
import type { ExportFiles } from '../shared/target.ts'
import { customNode } from './custom-node.ts'
import growScript from './templates/grow_sprites.py?raw'

const SETUP: Record<SpriteRecipe['quads'], string[]> = {
  shared: [
    'vec2 along = (ddx(uv) * ShadowOffset.x + ddy(uv) * ShadowOffset.y) * AtlasSize;',
    'vec2 shadowUv = uv - along * (length(ShadowOffset) / max(length(along), 0.000001)) * texelUv;',
    'vec2 boxMin = vec2(0.0, 0.0);',
    'vec2 boxMax = vec2(1.0, 1.0);',
  ],
  behind: ['float isShadow = 1.0;'],
  fixed: ['vec2 shadowUv = uv - ShadowOffset * texelUv;'],
}

function shiftTexels({ quads, offsetTexels }: SpriteRecipe): number {
  return quads === 'shared' ? Math.hypot(...offsetTexels) : 0
}

function growthTexels(recipe: SpriteRecipe): number {
  return Math.ceil(recipe.cell - 1 + recipe.marginTexels + shiftTexels(recipe))
}

/** The shader cannot clamp to a frame's rectangle, so every texel that a grown quad reaches must be transparent. */
export function unrealPadding(recipe: SpriteRecipe): number {
  return Math.ceil(growthTexels(recipe) + shiftTexels(recipe) + recipe.marginTexels + recipe.cell - 1)
}

export function unrealSprite(recipe: SpriteRecipe): ExportFiles {
  const { id, quads, shadowTint, offsetTexels } = recipe
  const body = recipe.body({
    plain: (uv) => `Texture2DSample(Atlas, AtlasSampler, ${uv})`,
    atLevel: (uv) => `Texture2DSampleLevel(Atlas, AtlasSampler, ${uv}, ${decimal(recipe.level)})`,
  })
  const code = customNode(id, recipe.functions, [
    'vec2 uv = TexCoord;',
    'vec2 texelUv = 1.0 / AtlasSize;',
    'vec4 tint = SpriteColor;',
    'vec4 shadowColor = ShadowColor;',
    ...SETUP[quads],
    ...body,
    'return color;',
  ])
  const grow = {
    name: 'grow_sprites.py',
    content: fillTemplate(growScript, { id, growth: String(growthTexels(recipe)) }),
  }
  const places = recipe.copiesTexels.map(([x, y]) => [decimal(offsetTexels[0] + x), decimal(-offsetTexels[1] - y)])
  return {
    files: [{ name: 'custom-node.hlsl', content: code }, ...(quads === 'fixed' ? [] : [grow])],
    steps: [
      `Make an Unlit, two-sided material with the Blend Mode ${quads === 'fixed' ? 'Translucent' : 'AlphaComposite'}.`,
      'Add a Custom node with the Output Type CMOT Float 4, the code of `custom-node.hlsl`, and the inputs below.',
      'Wire its RGB to Emissive Color and its A to Opacity, each through a Component Mask.',
      quads === 'behind'
        ? 'It draws the shadow alone. Behind each sprite, add a copy with this material at each place below.'
        : "Make it the sprites' Default Material. Sprites in one Grouped Sprite component are one draw.",
      ...(quads === 'fixed'
        ? []
        : ['Select the sprites and run `grow_sprites.py`. It keeps a centred pivot in place; check any other.']),
    ],
    tables: {
      Inputs: [
        ['Input', 'Node', 'Value'],
        ['`Atlas`', 'Texture Object Parameter named `SpriteTexture`', 'Any page; Paper2D sets it'],
        ['`AtlasSize`', 'Texture Property of that parameter', 'Texture Size'],
        ['`TexCoord`', 'Texture Coordinate', 'Index 0'],
        ['`SpriteColor`', 'Vertex Color', 'RGB, with A appended'],
        ['`ShadowColor`', 'Vector Parameter, as RGBA', decimals(rgbaOf(shadowTint, 'linear'))],
        ...(quads === 'behind' ? [] : [['`ShadowOffset`', 'Constant2Vector', decimals(offsetTexels)]]),
      ],
      'Places, in texels; divide by Pixels Per Unit': [['World X', 'World Z'], ...(quads === 'behind' ? places : [])],
    },
    notes: [
      ...(quads === 'shared'
        ? ['The offset is worked out for each pixel, which is arithmetic that was not priced.']
        : []),
      ...spaceNotes(shadowTint, 'linear', 'Unreal'),
    ],
  }
}
