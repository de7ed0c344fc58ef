/** The sprite scene: an atlas's frames scattered over the screen, each with a drop shadow. */
import { InputError } from '../errors.ts'
import type { Atlas } from '../scene/atlas.ts'
import type { SceneKind } from '../scene/kind.ts'
import type { SpriteScene, Vec2 } from '../scene/sprite-scene.ts'
import { spriteTechniques } from '../techniques/sprite/list.ts'
import { spriteParams, type SpriteParams } from './params.ts'
import { centeredSprite, scatterScale, scatterSprites } from './scatter.ts'

const LIGHT_HERTZ = 0.12
const NAMES_LISTED = 8

function framesShown({ name, frames }: Atlas, sprite: string | null): number[] {
  if (sprite === null) return frames.map((_, i) => i)
  const index = frames.findIndex((frame) => frame.name === sprite)
  if (index >= 0) return [index]
  const names = frames.slice(0, NAMES_LISTED).map((frame) => `"${frame.name}"`)
  const more = frames.length > NAMES_LISTED ? ` and ${frames.length - NAMES_LISTED} more` : ''
  throw new InputError(`sprite is "${sprite}", but ${name} has no such frame; it has ${names.join(', ')}${more}`)
}

function build(params: SpriteParams, atlas: Atlas | null, seconds: number): SpriteScene {
  if (!atlas) throw new Error('a sprite scene needs art')
  const { count, shadow, light, motion } = params
  const frames = framesShown(atlas, params.sprite)
  const single = count === 1
  const scale = single ? 1 : scatterScale(atlas, frames, params.scatter.size)
  const unitPx = shadow.unit === 'texels' ? scale : 1
  const [x, y]: Vec2 = [shadow.offset[0] * unitPx, shadow.offset[1] * unitPx]
  const swing = ((light.sweep * Math.PI) / 180) * Math.cos(2 * Math.PI * LIGHT_HERTZ * seconds)
  return {
    view: params,
    atlas,
    sprites: single
      ? [centeredSprite(atlas, frames[0], params.screen)]
      : scatterSprites(atlas, frames, params, seconds),
    scale,
    filter: params.atlas.filter,
    pixelAligned: single,
    shadow: {
      offsetPx: [x * Math.cos(swing) - y * Math.sin(swing), x * Math.sin(swing) + y * Math.cos(swing)],
      restOffsetPx: [x, y],
      radiusPx: shadow.softness * unitPx,
      color: shadow.color,
      opacity: shadow.opacity,
    },
    changes: { turn: !single && motion.turn > 0, flip: !single && motion.flip, light: light.sweep > 0 },
    atlasAsIs: params.atlas.asIs,
  }
}

export const sprites: SceneKind<SpriteScene, SpriteParams> = {
  params: spriteParams,
  techniques: spriteTechniques,
  build,
  review: (scene) =>
    scene.sprites.length === 1
      ? []
      : [
          {
            code: 'shadows-stack',
            severity: 'info',
            subject: scene.atlas.name,
            message: 'Each sprite casts its own shadow, so where two shadows overlap they darken twice.',
          },
        ],
}
