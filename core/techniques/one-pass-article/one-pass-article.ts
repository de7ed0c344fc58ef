/**
 * The one-pass shader as its article prints it, faults included, for those who already ship it: straight alpha,
 * `max` in place of "over", the sprite's own quad and atlas, and one UV offset for the whole material.
 */
import type { Finding } from '../../base/finding.ts'
import { screenPass } from '../../scene/screen-pass.ts'
import type { SpriteScene, Vec2 } from '../../scene/sprite-scene.ts'
import { makingSourceSheet } from '../shared/sprite/gpu-atlas.ts'
import { quadProgram, shadowMaterials, shadowUniforms, spriteTechnique } from '../shared/sprite/materials.ts'
import { mipParams, mipShadow, reviewMipmaps } from '../shared/sprite/mip-shadow.ts'
import { findingLacks } from '../shared/sprite/padding.ts'
import { batched, plainQuads } from '../shared/sprite/quads.ts'
import { reviewAsIs } from '../shared/sprite/review.ts'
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

export const onePassArticle = spriteTechnique({
  id,
  title: 'One-pass (article)',
  summary: 'The formula as published, on your atlas as it is. It clips, fringes and turns with the sprite.',
  params: mipParams,
  reach: (scene, { mipLevel }) => mipShadow(scene, mipLevel).reach,
  *prepare(scene, { mipLevel }) {
    yield* makingSourceSheet(scene, false).steps()
    yield* findingLacks(scene.atlas, mipShadow(scene, mipLevel).reach).steps()
  },
  plan(scene: SpriteScene, { mipLevel }) {
    const sheet = makingSourceSheet(scene, false).finish()
    const shadowOffset = scene.shadow.offsetPx.map((part) => part / scene.scale) as Vec2
    const quads = plainQuads(scene, sheet).map(({ sprite, box }) => ({ sprite, box, shadowOffset }))
    const { shadowColor, shadowOpacity } = shadowUniforms(scene)
    const level = [mipShadow(scene, mipLevel).level]
    const { materialOf, values } = shadowMaterials(
      scene,
      sheet,
      program,
      ({ casts }) => ({
        shadowColor: casts ? shadowColor : [0, 0, 0],
        shadowOpacity: [casts ? shadowOpacity : 0],
        level,
      }),
      { blend: 'straight' },
    )
    return [screenPass(scene.view, batched(scene, sheet, quads, materialOf, values))]
  },
  review: (scene, { mipLevel }) => [
    formula,
    ...reviewMipmaps(id, scene),
    ...reviewAsIs(id, scene, mipShadow(scene, mipLevel).reach, fix),
  ],
})
