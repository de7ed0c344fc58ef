import type { Vec2 } from '../../base/vectors.ts'
import { decimals, fillTemplate } from '../shared/code.ts'
import type { SpriteRecipe } from '../shared/recipes.ts'
import type { ExportFiles } from '../shared/target.ts'
import { spriteValues } from '../shared/template-values.ts'
import { unityNotes, unityValues } from './shader-values.ts'
import imageScript from './templates/ImageShadow.cs?raw'
import quadsScript from './templates/ShadowQuads.cs?raw'
import spriteScript from './templates/SpriteShadow.cs?raw'
import shader from './templates/sprite.shader?raw'

function upward([right, down]: Vec2): string {
  return decimals([right, -down], 'f')
}

export function unitySprite(recipe: SpriteRecipe, isUrp: boolean): ExportFiles {
  const values = {
    ...spriteValues(recipe, 'hlsl', {
      plain: (uv) => `_MainTex.Sample(sampler_MainTex, ${uv})`,
      atLevel: (uv) => `_MainTex.SampleLevel(sampler_MainTex, ${uv}, _Level)`,
      branch: 'UNITY_BRANCH ',
    }),
    offset: upward(recipe.offsetTexels),
    copies: recipe.copiesTexels.map((copy) => `new Vector2(${upward(copy)})`).join(', '),
  }
  const forSprites = {
    ...unityValues(isUrp, recipe.shadowTint),
    isUi: false,
    shaderName: 'Sprite',
    script: 'SpriteShadow.cs',
  }
  // A canvas draws with the built-in includes under every pipeline.
  const forImages = {
    ...unityValues(false, recipe.shadowTint),
    isUi: true,
    shaderName: 'Image',
    script: 'ImageShadow.cs',
  }
  return {
    files: [
      { name: 'SpriteShadow.shader', content: fillTemplate(shader, { ...values, ...forSprites }) },
      { name: 'ImageShadow.shader', content: fillTemplate(shader, { ...values, ...forImages }) },
      { name: 'SpriteShadow.cs', content: fillTemplate(spriteScript, values) },
      { name: 'ImageShadow.cs', content: fillTemplate(imageScript, values) },
      { name: 'ShadowQuads.cs', content: fillTemplate(quadsScript, values) },
    ],
    steps: [
      'Copy this folder into `Assets` (Unity 2020.2 or later).',
      'For a Sprite Renderer: make one material of `Shadowbench/Sprite`, add `SpriteShadow` to each sprite, and give ' +
        `it that material${recipe.outlines ? ' and `outlines.json`' : ''}. The shadow shows in Play mode.`,
      "For a UI Image of the Simple type: make one material of `Shadowbench/Image`, set it as the Image's, and add `ImageShadow`.",
    ],
    notes: [
      'The sprite is drawn unlit by a child mesh, so 2D lights, Sprite Masks and sliced or tiled sprites do not apply.',
      ...unityNotes(isUrp, recipe.shadowTint),
    ],
  }
}
