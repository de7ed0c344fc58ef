/**
 * The one-pass shader as its article prints it, faults included, for those who already ship it: straight alpha,
 * `max` in place of "over", the sprite's own quad and atlas, and one UV offset for the whole material.
 */
import type { Finding } from '../../base/finding.ts'
import type { Vec2 } from '../../base/vectors.ts'
import { functionOf } from '../../frame/glsl.ts'
import { screenPass } from '../../scene/screen-pass.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { COLORS } from '../shared/colors.ts'
import { makingSourceAtlas } from '../shared/sprite/gpu-atlas.ts'
import { quadProgram, shadowMaterials, shadowUniforms } from '../shared/sprite/materials.ts'
import { mipLookup, mipParams, mipSearch, mipShadow, reviewMipmaps } from '../shared/sprite/mip-shadow.ts'
import { findingPaddingFaults } from '../shared/sprite/padding.ts'
import { batched, plainQuads } from '../shared/sprite/quads.ts'
import { reviewAsIs } from '../shared/sprite/review.ts'
import { spriteRecipe, type SpriteShader } from '../shared/sprite/shader-recipe.ts'
import { spriteTechnique } from '../shared/sprite/sprite-technique.ts'
import fragment from './one-pass-article.frag.glsl?raw'

const id = 'one-pass-article'
const program = quadProgram(id, fragment, 'SHADOW_UV')
const fix = { text: 'Use one-pass: the same two samples, composited correctly.' }

const formula: Finding = {
  code: 'article-formula',
  severity: 'warning',
  subject: id,
  message:
    'The published formula lets colour under zero alpha glow, fringes soft edges, and turns the shadow with the sprite.',
  fix,
}

function shaderOf(scene: SpriteScene, mipLevel: number | null): SpriteShader {
  return {
    quads: 'fixed',
    lookup: mipLookup(scene, mipLevel),
    functions: [functionOf(fragment, 'withShadow')],
    notes: ['This is the published formula, faults included: it clips, fringes and turns with the sprite.'],
    body: (read) => [
      `float casterAlpha = ${read.atLevel('shadowUv')}.a;`,
      `vec4 color = withShadow(${read.plain('uv')} * tint, casterAlpha, shadowColor.rgb, shadowColor.a * tint.a);`,
    ],
  }
}

export const onePassArticle = spriteTechnique({
  id,
  title: 'One-pass (article)',
  summary: 'The formula as published, on your atlas as it is. It clips, fringes and turns with the sprite.',
  color: COLORS.yellow,
  params: mipParams,
  reach: (scene, { mipLevel }) => mipShadow(scene, mipLevel).reach,
  *prepare(scene, { mipLevel }) {
    yield* makingSourceAtlas(scene, false).steps()
    yield* findingPaddingFaults(scene.atlas, mipShadow(scene, mipLevel).reach).steps()
  },
  plan(scene: SpriteScene, { mipLevel }) {
    const gpuAtlas = makingSourceAtlas(scene, false).finish()
    const shadowOffset = scene.shadow.offsetPx.map((part) => part / scene.scale) as Vec2
    const quads = plainQuads(scene, gpuAtlas).map(({ sprite, box }) => ({ sprite, box, shadowOffset }))
    const { shadowColor, shadowOpacity } = shadowUniforms(scene)
    const level = [mipShadow(scene, mipLevel).level]
    const { materialOf, values } = shadowMaterials(
      scene,
      gpuAtlas,
      program,
      ({ casts }) => ({
        shadowColor: casts ? shadowColor : [0, 0, 0],
        shadowOpacity: [casts ? shadowOpacity : 0],
        level,
      }),
      { blend: 'straight' },
    )
    return [screenPass(scene.view, batched(scene, gpuAtlas, quads, materialOf, values))]
  },
  review: (scene, { mipLevel }) => [
    formula,
    ...reviewMipmaps(id, scene),
    ...reviewAsIs(id, scene, mipShadow(scene, mipLevel).reach, fix),
  ],
  atlas: 'as-is',
  hasKnownFaults: true,
  search: mipSearch(id),
  export: { as: 'shader', recipe: (scene, { mipLevel }) => spriteRecipe(id, scene, shaderOf(scene, mipLevel)) },
})
