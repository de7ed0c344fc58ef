/** The shadow is a true Gaussian painted into the texture. It turns and flips with the art, and ignores the light. */
import { group } from '../../preset/declare.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { bakedSheet } from '../../sprites/baked-sheet.ts'
import { technique } from '../technique.ts'
import { batchedFrame } from './materials.ts'

export const preBaked = technique({
  id: 'pre-baked',
  title: 'Pre-baked',
  summary: 'The shadow is painted into the texture. It costs memory, and cannot follow a light or a turning sprite.',
  params: group({}),
  plan: (scene: SpriteScene) => batchedFrame(scene, bakedSheet(scene)),
  review({ changes, shadow }) {
    const [x, y] = shadow.restOffsetPx
    const offset = x !== 0 || y !== 0
    const faults = [
      changes.light && offset && 'stays put while the light moves',
      changes.turn && offset && 'turns with the sprite',
      changes.flip && x !== 0 && 'flips with the sprite',
    ].filter(Boolean)
    if (faults.length === 0) return []
    return [
      {
        code: 'baked-shadow-is-fixed',
        severity: 'warning',
        subject: 'pre-baked',
        message: `A painted shadow ${faults.join(', and ')}.`,
        fix: { text: 'Use one-pass, which follows both the light and the sprite.' },
      },
    ]
  },
})
