/** The rules for blur and padding are written for one scale. These apply them to sprites that each have their own. */
import { perObject } from '../../base/cache.ts'
import type { Vec2 } from '../../base/vectors.ts'
import type { Sprite, SpriteScene } from '../../scene/sprite-scene.ts'

/** The scene with its shadow converted for a sprite of this scale. */
export function atScale(scene: SpriteScene, scale: number): SpriteScene {
  if (scale === scene.scale) return scene
  const { shadow } = scene
  const growth = shadow.growsWithSprite ? scale / scene.scale : 1
  const times = ([x, y]: Vec2): Vec2 => [x * growth, y * growth]
  return {
    ...scene,
    scale,
    shadow: {
      ...shadow,
      offsetPx: times(shadow.offsetPx),
      restOffsetPx: times(shadow.restOffsetPx),
      radiusPx: shadow.radiusPx * growth,
    },
  }
}

/** Works something out once for each scale in use. */
export function byScale<Value>(scene: SpriteScene, make: (scaled: SpriteScene) => Value): (sprite: Sprite) => Value {
  const made = new Map<number, Value>()
  return ({ scale }) => (made.has(scale) ? made : made.set(scale, make(atScale(scene, scale)))).get(scale)!
}

/** One representative sprite for each combination of scale and `casts`. */
export const representativeSprites = perObject((sprites: Sprite[]): Sprite[] => {
  const kinds = new Map<number, Sprite>()
  for (const sprite of sprites) kinds.set(sprite.casts ? sprite.scale : -sprite.scale, sprite)
  return [...kinds.values()]
})

/** The largest blur radius on screen, which sets the passes or samples of a material that all sprites share. */
export function widestRadiusPx(scene: SpriteScene): number {
  return representativeSprites(scene.sprites).reduce(
    (widest, { scale, casts }) => (casts ? Math.max(widest, atScale(scene, scale).shadow.radiusPx) : widest),
    0,
  )
}

/** Adds a caster at one pixel per texel, the scale at which the doctor judges art that comes with no preset. */
export function withUnscaledCaster(scene: SpriteScene): SpriteScene {
  return { ...scene, sprites: [...scene.sprites, { ...scene.sprites[0], scale: 1, casts: true }] }
}
