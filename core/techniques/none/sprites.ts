/** The sprites alone: what every other technique's cost is an extra over. */
import { group } from '../../params/declare.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { paddedSheet } from '../shared/sprite/gpu-atlas.ts'
import { batchedFrame, spriteTechnique } from '../shared/sprite/materials.ts'
import { reachOver } from '../shared/sprite/reach.ts'
import { reviewPadding } from '../shared/sprite/review.ts'

export const none = spriteTechnique({
  id: 'none',
  title: 'No shadow',
  summary: 'The sprites alone. Every other cost is shown as the extra over this.',
  params: group({}),
  reach: (scene) => reachOver(scene),
  plan: (scene: SpriteScene) => batchedFrame(scene, paddedSheet(scene, reachOver(scene))),
  review: (scene) => reviewPadding('none', scene, reachOver(scene)),
})
