/**
 * One more sample of the sprite's own alpha, at an offset, composited under the sprite in the same fragment.
 * The quad grows to hold the shadow, and the offset is turned against the sprite so that it stays put on screen.
 * A mip level is a coarse blur: a very soft shadow looks blocky.
 */
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { moved, union } from '../../sprites/box.ts'
import { castBox } from '../../sprites/quads.ts'
import { localOffset, pageVector } from '../../sprites/reach.ts'
import { reviewPadding } from '../../sprites/review.ts'
import { paddedSheet } from '../../sprites/sheet.ts'
import { technique } from '../technique.ts'
import { batchedFrame, pageMaterials, quadProgram, shadowTint } from './materials.ts'
import { mipParams, mipShadow, reviewMipmaps } from './mip-shadow.ts'
import fragment from './one-pass.frag.glsl?raw'

const program = quadProgram('one-pass', fragment, 'SHADOW_UV')

export const onePass = technique({
  id: 'one-pass',
  title: 'One-pass',
  summary:
    'One extra sample in the sprite’s own shader. It batches and follows the light; very soft shadows look blocky.',
  params: mipParams,
  plan(scene: SpriteScene, { mipLevel }) {
    const { level, reach } = mipShadow(scene, mipLevel)
    const sheet = paddedSheet(scene, reach)
    const quads = scene.sprites.map((sprite) => {
      const placed = sheet.placed[sprite.frame]
      const shadowOffset = pageVector(placed.frame, localOffset(scene, sprite))
      const cast = castBox(scene, placed, reach)
      return { sprite, box: cast ? union(placed.art, moved(cast, shadowOffset)) : placed.art, shadowOffset }
    })
    const materialOf = pageMaterials(scene, sheet, program, () => ({ shadowTint: shadowTint(scene), level }))
    return batchedFrame(scene, sheet, quads, materialOf)
  },
  review: (scene, { mipLevel }) => [
    ...reviewMipmaps('one-pass', scene),
    ...reviewPadding('one-pass', scene, mipShadow(scene, mipLevel).reach),
  ],
})
