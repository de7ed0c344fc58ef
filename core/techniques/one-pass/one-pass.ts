/**
 * One more sample of the sprite's own alpha, at an offset, composited under the sprite in the same fragment.
 * The quad grows to hold the shadow, and the offset is turned against the sprite so that it stays put on screen.
 * A mip level is a coarse blur: a very soft shadow looks blocky.
 */
import { grown, moved, union } from '../../base/box.ts'
import type { Finding } from '../../base/finding.ts'
import { screenPass } from '../../scene/screen-pass.ts'
import type { Sprite, SpriteScene, Vec2 } from '../../scene/sprite-scene.ts'
import { byScale } from '../../scenes/sprites/scales.ts'
import { paddedSheet, type Sheet } from '../shared/sprite/gpu-atlas.ts'
import { quadProgram, shadowMaterials, shadowTint, spriteTechnique } from '../shared/sprite/materials.ts'
import { mipLookup, mipParams, mipShadow, reviewMipmaps } from '../shared/sprite/mip-shadow.ts'
import { batched, castBox, type Quad } from '../shared/sprite/quads.ts'
import { artVector, pageVector, reachOf, softEdged, type Reach } from '../shared/sprite/reach.ts'
import { reviewPadding } from '../shared/sprite/review.ts'
import fragment from './one-pass.frag.glsl?raw'

const program = quadProgram('one-pass', fragment, 'SHADOW_UV')
const depthProgram = quadProgram('one-pass', fragment, 'SHADOW_UV', 'DEPTH')

const NO_TINT = [0, 0, 0, 0]

export function onePassParts(
  scene: SpriteScene,
  mipLevel: number | null,
): { sheet: Sheet; quads: Quad[]; shadowOf: (sprite: Sprite) => { offsetPx: Vec2; reach: Reach } } {
  const sheet = paddedSheet(scene, mipShadow(scene, mipLevel).reach)
  const shadowOf = byScale(scene, (scaled) => ({
    offsetPx: scaled.shadow.offsetPx,
    reach: reachOf(scaled, mipLookup(scaled, mipLevel)),
  }))
  const quads = scene.sprites.map((sprite): Quad => {
    const placed = sheet.placed[sprite.frame]
    const { offsetPx, reach } = shadowOf(sprite)
    const shadowOffset = pageVector(placed.frame, artVector(sprite, offsetPx))
    const cast = castBox(scene, placed, reach)
    if (!cast) return { sprite, box: placed.art, shadowOffset, gridded: sprite.radians === 0 }
    const turned = sprite.radians !== 0
    // A slanted edge that cut through the art would be jagged, and would fall on other pixels than an outline's.
    const art = turned ? softEdged(placed.art, placed.ink!, reach) : placed.art
    const box = sprite.casts ? union(art, moved(cast, shadowOffset)) : art
    return { sprite, box: turned ? grown(box, reach.slack) : box, shadowOffset, gridded: true }
  })
  return { sheet, quads, shadowOf }
}

/** A sprite that casts nothing has a clear tint, and so stays in the batch. */
export function onePassMaterials(
  scene: SpriteScene,
  sheet: Sheet,
  mipLevel: number | null,
  testsDepth = false,
): ReturnType<typeof shadowMaterials> {
  const tint = shadowTint(scene)
  const levelOf = byScale(scene, (scaled) => [mipLookup(scaled, mipLevel).level])
  return shadowMaterials(
    scene,
    sheet,
    testsDepth ? depthProgram : program,
    (sprite) => ({ shadowTint: sprite.casts ? tint : NO_TINT, level: levelOf(sprite) }),
    { blend: 'premultiplied', ...(testsDepth && { depth: 'test' }) },
  )
}

export function reviewOnePass(id: string, scene: SpriteScene, mipLevel: number | null): Finding[] {
  return [...reviewMipmaps(id, scene), ...reviewPadding(id, scene, mipShadow(scene, mipLevel).reach)]
}

export const onePass = spriteTechnique({
  id: 'one-pass',
  title: 'One-pass',
  summary:
    'One extra sample in the sprite’s own shader. It batches and follows the light; very soft shadows look blocky.',
  params: mipParams,
  reach: (scene, { mipLevel }) => mipShadow(scene, mipLevel).reach,
  plan(scene, { mipLevel }) {
    const { sheet, quads } = onePassParts(scene, mipLevel)
    const { materialOf, values } = onePassMaterials(scene, sheet, mipLevel)
    return [screenPass(scene.view, batched(scene, sheet, quads, materialOf, values))]
  },
  review: (scene, { mipLevel }) => reviewOnePass('one-pass', scene, mipLevel),
})
