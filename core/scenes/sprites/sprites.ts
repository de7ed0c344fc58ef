/** The sprite scene: an atlas's frames scattered over the screen, each with a drop shadow. */
import { perObject } from '../../base/cache.ts'
import type { Finding } from '../../base/finding.ts'
import type { Vec2 } from '../../base/vectors.ts'
import type { Atlas } from '../../scene/atlas.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import type { SceneBuilder } from '../shared/scene-builder.ts'
import { frameNamed } from './frames.ts'
import { commonScale, layoutSprites, pagesWithoutCasters } from './layout.ts'
import { MAX_SPRITES, spriteParams, type SpriteParams } from './params.ts'
import { centeredSprite, scatterSprites } from './scatter.ts'
import { reviewImports } from './texture-imports.ts'

const LIGHT_HERTZ = 0.12

function spritesOf(params: SpriteParams, atlas: Atlas, seconds: number): Pick<SpriteScene, 'frames' | 'sprites'> {
  if (Object.keys(params.layout).length > 0) {
    const placed = layoutSprites(atlas, params)
    return { frames: [...new Set(placed.map(({ frame }) => frame))], sprites: placed }
  }
  const frames = params.sprite === null ? [...atlas.frames.keys()] : [frameNamed(atlas, params.sprite, 'sprite')]
  if (params.count === 1) return { frames, sprites: [centeredSprite(atlas, frames[0], params.screen)] }
  return { frames, sprites: scatterSprites(atlas, frames, params, seconds) }
}

const declaredPremultiplied = perObject((atlas: Atlas): Atlas => ({
  ...atlas,
  pages: atlas.pages.map((page) => ({ ...page, premultiplied: true })),
}))

function shadowsStack({ sprites: shown, atlas }: SpriteScene): Finding[] {
  const message = 'Each sprite casts its own shadow, so where two shadows overlap they darken twice.'
  return shown.length === 1 ? [] : [{ code: 'shadows-stack', severity: 'info', subject: atlas.name, message }]
}

function build(params: SpriteParams, art: Atlas | null, seconds: number): SpriteScene {
  if (!art) throw new Error('a sprite scene needs art')
  const atlas = params.atlas.premultiplied ? declaredPremultiplied(art) : art
  const { shadow, light, motion } = params
  const { frames, sprites: shown } = spritesOf(params, atlas, seconds)
  const laidOut = shown[0].id !== undefined
  const isLevel = laidOut && params.layoutView.size !== null
  const single = !laidOut && shown.length === 1
  const scale = laidOut ? commonScale(shown) : shown[0].scale
  const poses = laidOut
    ? {
        turn: shown.some(({ radians }) => radians !== 0),
        flip: shown.some(({ casts, flipped }) => casts && flipped),
      }
    : { turn: !single && motion.turn > 0, flip: !single && motion.flip }
  const unitPx = shadow.unit === 'texels' ? scale : 1
  const [x, y]: Vec2 = [shadow.offset[0] * unitPx, shadow.offset[1] * unitPx]
  const swing = ((light.sweep * Math.PI) / 180) * Math.cos(2 * Math.PI * LIGHT_HERTZ * seconds)
  return {
    kind: 'sprites',
    view: params,
    atlas,
    frames,
    sprites: shown,
    scale,
    filter: params.atlas.filter,
    pixelAligned: single,
    shadow: {
      offsetPx: [x * Math.cos(swing) - y * Math.sin(swing), x * Math.sin(swing) + y * Math.cos(swing)],
      restOffsetPx: [x, y],
      radiusPx: shadow.softness * unitPx,
      growsWithSprite: shadow.unit === 'texels',
      color: shadow.color,
      opacity: shadow.opacity,
    },
    changes: { ...poses, light: light.sweep > 0 },
    atlasAsIs: params.atlas.asIs,
    isLevel,
    barePages: isLevel ? pagesWithoutCasters(atlas, shown) : [],
  }
}

export const sprites: SceneBuilder<SpriteScene, SpriteParams> = {
  params: spriteParams,
  artParams: ['sprite', 'layout', 'layoutView', 'atlas.premultiplied'],
  needs: ['light-moves', 'sprites-turn'],
  build,
  impliedNeeds: ({ changes }) => [
    ...(changes.light ? ['light-moves' as const] : []),
    ...(changes.turn || changes.flip ? ['sprites-turn' as const] : []),
  ],
  sizeOf({ layout, count }) {
    // A single sprite is drawn at another scale.
    const isScattered = Object.keys(layout).length === 0 && count > 1
    return isScattered ? { path: 'count', unit: 'sprites', min: 2, start: count, max: MAX_SPRITES } : undefined
  },
  review: (scene) => [...shadowsStack(scene), ...reviewImports(scene)],
}
