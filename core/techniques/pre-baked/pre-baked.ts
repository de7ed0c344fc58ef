/** The shadow is a true Gaussian painted into the texture. It turns and flips with the art, and ignores the light. */
import { group } from '../../params/declare.ts'
import { pixelsPerTexel, type SpriteScene } from '../../scene/sprite-scene.ts'
import { COLORS } from '../shared/colors.ts'
import { batchedFrame } from '../shared/sprite/materials.ts'
import { reachOver } from '../shared/sprite/reach.ts'
import { spriteSpace, spriteTechnique } from '../shared/sprite/sprite-technique.ts'
import { makingPaintedAtlas, withShadowlessCopies } from './painted-atlas.ts'

export const preBaked = spriteTechnique({
  id: 'pre-baked',
  title: 'Pre-baked',
  summary: 'The shadow is painted into the texture. It costs memory, and cannot follow a light or a turning sprite.',
  color: COLORS.orange,
  params: group({}),
  reach: (scene) => reachOver(scene),
  prepare(scene) {
    const { twinned, bareFrom } = withShadowlessCopies(scene)
    return makingPaintedAtlas(twinned, bareFrom).steps()
  },
  plan(scene: SpriteScene) {
    const { twinned, bareFrom } = withShadowlessCopies(scene)
    return batchedFrame(twinned, makingPaintedAtlas(twinned, bareFrom).finish())
  },
  review({ changes, shadow, sprites, scale }) {
    const [x, y] = shadow.restOffsetPx
    const offset = x !== 0 || y !== 0
    const casters = sprites.filter(({ casts }) => casts)
    if (casters.length === 0) return []
    // Scattered sprites may be upright just now.
    const turns = changes.turn && casters.some(({ id, radians }) => id === undefined || radians !== 0)
    const resized = !shadow.growsWithSprite && casters.some((sprite) => pixelsPerTexel(sprite) !== scale ** 2)
    const faults = [
      changes.light && offset && 'stays put while the light moves',
      turns && offset && 'turns with the sprite',
      changes.flip && x !== 0 && 'flips with the sprite',
      resized && (offset || shadow.radiusPx > 0) && `grows and shrinks with any sprite whose scale is not ${scale}`,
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
  atlas: 'painted',
  cannotFollow: {
    'light-moves': 'A painted shadow cannot follow a moving light.',
    'sprites-turn': 'A painted shadow turns and flips with its sprite.',
  },
  search: { spaces: (scene) => [spriteSpace(scene, [])] },
  export: { as: 'painted-atlas' },
})
