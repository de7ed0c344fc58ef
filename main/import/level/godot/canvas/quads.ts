/** What sprites, and the plain controls that serve as backdrops, draw in their own space. */
import type { ReadonlyMat2d } from 'gl-matrix'
import { generateImage, type Rect } from '../../../../../core/base/image.ts'
import type { Vec2 } from '../../../../../core/base/vectors.ts'
import {
  countIn,
  flagIn,
  listIn,
  numberIn,
  numbersIn,
  textIn,
  type Properties,
} from '../../../../../core/formats/levels/godot/properties.ts'
import type { Variant } from '../../../../../core/formats/levels/godot/variant.ts'
import type { LoadResource, SceneNode } from '../scene-node.ts'
import { quadsOf, rectIn, wholeOf, type Picture, type Pictures, type Quad } from './pictures.ts'
import { product, scaling, shift, vectorIn } from './space.ts'

const PLAIN_COLOR = { name: 'ColorRect', image: generateImage(1, () => [1, 1, 1, 1]), premultiplied: false }
const STRETCH = { scale: 0, tile: 1, keep: 2, keepCentered: 3, fit: 4, fitCentered: 5, cover: 6 }

/** Flips a rectangle of this size about its middle. */
function flipped(properties: Properties, width: number, height: number): ReadonlyMat2d {
  const [across, down] = ['flip_h', 'flip_v'].map((key) => Number(flagIn(properties, key)))
  return [1 - 2 * across, 0, 0, 1 - 2 * down, across * width, down * height]
}

function spriteQuads(properties: Properties, picture: Picture, part: Rect, repeats: boolean): Quad[] {
  const [x, y] = vectorIn(properties, 'offset')
  const share = flagIn(properties, 'centered', true) ? 0.5 : 0
  const corner = shift(x - share * part.width, y - share * part.height)
  return quadsOf(picture, part, product(corner, flipped(properties, part.width, part.height)), repeats)
}

function sheetFrame(properties: Properties, picture: Picture): Rect {
  const sheet = flagIn(properties, 'region_enabled') ? rectIn(properties, 'region_rect') : wholeOf(picture)
  const [columns, rows] = ['hframes', 'vframes'].map((key) => countIn(properties, key, 1, 1))
  const stated = countIn(properties, 'frame', 0)
  const frame = stated < columns * rows ? stated : 0
  const [width, height] = [sheet.width / columns, sheet.height / rows]
  return { x: sheet.x + (frame % columns) * width, y: sheet.y + Math.floor(frame / columns) * height, width, height }
}

/** The frame that was saved, or the first of another animation that starts by itself. */
async function animationFrame(properties: Properties, load: LoadResource): Promise<Variant | undefined> {
  const library = await load(properties.get('sprite_frames'))
  const animations = listIn(library?.properties ?? new Map(), 'animations').filter((entry) => entry instanceof Map)
  const named = (name: string): Properties | undefined => animations.find((entry) => entry.get('name') === name)
  const saved = named(textIn(properties, 'animation', 'default')) ?? animations.at(0)
  const playing = named(textIn(properties, 'autoplay')) ?? saved
  const frames = playing ? listIn(playing, 'frames') : []
  const frame = frames.at(playing === saved ? Math.min(countIn(properties, 'frame', 0), frames.length - 1) : 0)
  return frame instanceof Map ? frame.get('texture') : frame
}

function textureRectQuads(properties: Properties, picture: Picture, stated: Vec2): Quad[] {
  const own = [picture.width, picture.height]
  const size = flagIn(properties, 'expand_mode') ? stated : stated.map((side, k) => Math.max(side, own[k]))
  const mode = numberIn(properties, 'stretch_mode', STRETCH.scale)
  const ratios = size.map((side, k) => side / own[k])
  const even = mode === STRETCH.cover ? Math.max(...ratios) : mode >= STRETCH.fit ? Math.min(...ratios) : 1
  const zoom = mode === STRETCH.scale ? ratios : [even, even]
  const fills = mode === STRETCH.tile || mode === STRETCH.cover
  const [width, height] = fills ? size.map((side) => side / even) : own
  const [x, y] = mode === STRETCH.cover ? [(own[0] - width) / 2, (own[1] - height) / 2] : [0, 0]
  const share = mode === STRETCH.keepCentered || mode === STRETCH.fitCentered ? 0.5 : 0
  const corner = shift(share * (size[0] - width * zoom[0]), share * (size[1] - height * zoom[1]))
  const itemFromPart = product(corner, scaling(zoom[0], zoom[1]), flipped(properties, width, height))
  return quadsOf(picture, { x, y, width, height }, itemFromPart, mode === STRETCH.tile)
}

export const QUAD_TYPES = new Set(['Sprite2D', 'AnimatedSprite2D', 'TextureRect', 'ColorRect'])

/** `size` is a control's, and `repeats` is whether the node's texture does. */
export async function nodeQuads(
  { type, properties }: SceneNode,
  { size, repeats }: { size: Vec2; repeats: boolean },
  pictures: Pictures,
  load: LoadResource,
): Promise<Quad[]> {
  if (type === 'ColorRect') {
    return [
      {
        image: PLAIN_COLOR,
        region: wholeOf(PLAIN_COLOR.image),
        itemFromRegion: scaling(...size),
        tint: numbersIn(properties, 'color', [1, 1, 1, 1]),
      },
    ]
  }
  const picture = await pictures.of(
    type === 'AnimatedSprite2D' ? await animationFrame(properties, load) : properties.get('texture'),
  )
  if (!picture) return []
  if (type === 'TextureRect') return textureRectQuads(properties, picture, size)
  return spriteQuads(
    properties,
    picture,
    type === 'Sprite2D' ? sheetFrame(properties, picture) : wholeOf(picture),
    repeats,
  )
}
