/** The sprites alone: what every other technique's cost is an extra over. */
import { group } from '../../preset/declare.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { reachOver } from '../../sprites/reach.ts'
import { reviewPadding } from '../../sprites/review.ts'
import { paddedSheet } from '../../sprites/sheet.ts'
import { batchedFrame, spriteTechnique } from './materials.ts'

export const none = spriteTechnique({
  id: 'none',
  title: 'No shadow',
  summary: 'The sprites alone. Every other cost is shown as the extra over this.',
  params: group({}),
  reach: (scene) => reachOver(scene),
  plan: (scene: SpriteScene) => batchedFrame(scene, paddedSheet(scene, reachOver(scene))),
  review: (scene) => reviewPadding('none', scene, reachOver(scene)),
})
