/** Tiny atlases and scenes whose pictures can be worked out on paper. */
import { blankImage, type Image } from '../../core/base/image.ts'
import { seededRandom } from '../../core/base/random.ts'
import { setParams } from '../../core/preset/params.ts'
import { defaultPreset } from '../../core/preset/preset.ts'
import { spriteTechniqueOf } from '../../core/preset/techniques.ts'
import type { Atlas, Frame } from '../../core/scene/atlas.ts'
import type { SpriteScene } from '../../core/scene/sprite-scene.ts'
import type { SpriteParams } from '../../core/scenes/sprites/params.ts'
import { sprites } from '../../core/scenes/sprites/sprites.ts'

export const RED = [255, 0, 0, 255]
export const CLEAR = [0, 0, 0, 0]

export function paint(width: number, height: number, texel: (x: number, y: number) => number[]): Image {
  const image = blankImage({ width, height })
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) image.data.set(texel(x, y), (y * width + x) * 4)
  return image
}

export function frameAt(name: string, x: number, y: number, width: number, height: number, more = {}): Frame {
  return {
    name,
    page: 0,
    rect: { x, y, width, height },
    rotation: 'none',
    sourceSize: { width, height },
    trim: { x: 0, y: 0 },
    ...more,
  }
}

export function atlasOf(image: Image, frames = [frameAt('only', 0, 0, image.width, image.height)]): Atlas {
  return {
    name: 'test',
    pages: [{ name: 'test.png', image, premultiplied: false }],
    frames,
    animations: {},
    sources: [],
  }
}

/**
 * The worst that a packer makes: frames that touch each other and the page's edges, turned both ways and trimmed,
 * on a page that is no power of two, with bright colour under zero alpha.
 */
export function tightAtlas(): Atlas {
  const random = seededRandom(7)
  const frames = [
    frameAt('plain', 0, 0, 30, 41),
    frameAt('clockwise', 30, 0, 37, 22, {
      rotation: 'clockwise',
      sourceSize: { width: 31, height: 44 },
      trim: { x: 7, y: 2 },
    }),
    frameAt('counterclockwise', 30, 22, 37, 19, {
      rotation: 'counterclockwise',
      sourceSize: { width: 19, height: 37 },
    }),
    frameAt('trimmed', 67, 0, 26, 41, { sourceSize: { width: 40, height: 50 }, trim: { x: 11, y: 1 } }),
  ]
  const image = paint(93, 41, (x, y) => {
    const index = frames.findIndex(({ rect }) => x < rect.x + rect.width && y < rect.y + rect.height)
    const { rect } = frames[index]
    const [u, v] = [(x - rect.x) / rect.width, (y - rect.y) / rect.height]
    // An L that touches all four sides, with a translucent foot.
    const alpha = u < 0.45 ? 255 : v > 0.6 ? 140 : 0
    return alpha === 0 ? [255, 255, 0, 0] : [60 * index + 40, 200 - 90 * u, 60 + 120 * v + 8 * random(), alpha]
  })
  return atlasOf(image, frames)
}

/** A soft-edged arrow inside a clear border, so that where a quad ends makes no difference. */
export function arrow(): Atlas {
  return atlasOf(
    paint(28, 36, (x, y) => {
      const depth = Math.min(x - 2, 33 - y, (y - 2 - (x - 2) * 1.3) / 1.6)
      return depth <= 0 ? [0, 255, 255, 0] : [220, 40 + 5 * y, 30, Math.min(255, depth * 64)]
    }),
  )
}

/** A solid disc with a smooth edge, which touches the sides of its frame. */
export function disc(): Atlas {
  const alphaAt = (x: number, y: number) => Math.max(0, Math.min(255, (24 - Math.hypot(x - 23.5, y - 23.5)) * 160))
  return atlasOf(paint(48, 48, (x, y) => [40 + 4 * x, 200 - 3 * y, 90, alphaAt(x, y)]))
}

/** One hard, half-black shadow on white, unless `patch` says otherwise. */
export function projectOf(art: Atlas, patch: Record<string, unknown> = {}) {
  const plain = { count: 1, screen: [96, 96], background: '#ffffff', 'shadow.softness': 0 }
  return { preset: setParams(defaultPreset('sprites'), { ...plain, ...patch }), art, findings: [] }
}

export function sceneOf(art: Atlas, patch: Record<string, unknown> = {}, seconds = 0): SpriteScene {
  return sprites.build(projectOf(art, patch).preset.params as SpriteParams, art, seconds)
}

export function planOf(scene: SpriteScene, id: string, params = {}) {
  const technique = spriteTechniqueOf(id)
  return technique.plan(scene, technique.params.parse(params))
}
