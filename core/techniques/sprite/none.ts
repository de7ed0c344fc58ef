/** The sprites alone: what every other technique's cost is an extra over. */
import { group } from '../../preset/declare.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { reachOf } from '../../sprites/reach.ts'
import { reviewPadding } from '../../sprites/review.ts'
import { paddedSheet } from '../../sprites/sheet.ts'
import { technique } from '../technique.ts'
import { batchedFrame } from './materials.ts'

export const none = technique({
  id: 'none',
  title: 'No shadow',
  summary: 'The sprites alone. Every other cost is shown as the extra over this.',
  params: group({}),
  plan: (scene: SpriteScene) => batchedFrame(scene, paddedSheet(scene, reachOf(scene, null))),
  review: (scene) => reviewPadding('none', scene, reachOf(scene, null)),
})
