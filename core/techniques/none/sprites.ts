/** The sprites alone: what every other technique's cost is an extra over. */
import { group } from '../../params/declare.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { COLORS } from '../shared/colors.ts'
import { paddedAtlas } from '../shared/sprite/gpu-atlas.ts'
import { batchedFrame } from '../shared/sprite/materials.ts'
import { reachOver } from '../shared/sprite/reach.ts'
import { reviewPadding } from '../shared/sprite/review.ts'
import { spriteTechnique } from '../shared/sprite/sprite-technique.ts'
import { BASELINE } from '../shared/technique.ts'

export const noSpriteShadows = spriteTechnique({
  id: BASELINE,
  title: 'No shadow',
  summary: 'The sprites alone. Every other cost is shown as the extra over this.',
  color: COLORS.grey,
  params: group({}),
  reach: (scene) => reachOver(scene),
  plan: (scene: SpriteScene) => batchedFrame(scene, paddedAtlas(scene, reachOver(scene))),
  review: (scene) => reviewPadding(BASELINE, scene, reachOver(scene)),
})
