import type { Rgb } from '../base/color.ts'
import type { Vec2 } from '../base/vectors.ts'
import type { Filter } from '../frame/pass.ts'
import type { ViewParams } from '../params/view.ts'
import type { Atlas } from './atlas.ts'

export interface Sprite {
  /** Its key in the layout. Scattered sprites have none. */
  id?: string
  /** Index into the atlas's frames. */
  frame: number
  /** The middle of its untrimmed rectangle. */
  centerPx: Vec2
  /** Screen pixels for each texel. */
  scale: number
  /** Multiplies the scale along the art's own axes. Neither is below 1, so padding made for `scale` is enough. */
  stretch: Vec2
  /** Clockwise on screen. */
  radians: number
  /** Mirrored left to right, before it is turned. */
  flipped: boolean
  /** Multiplies its art, in the working colour space. Left out for white. */
  tint?: Rgb
  alpha: number
  casts: boolean
}

/** The shadow of a sprite at the scene's scale. `atScale` converts it for any other scale. */
export interface DropShadow {
  /** Right and down on screen, at this moment. */
  offsetPx: Vec2
  /** The offset before the light has moved it. */
  restOffsetPx: Vec2
  /** Twice the Gaussian's sigma. */
  radiusPx: number
  /** The shadow was given in texels, so its offset and radius scale with the sprite. */
  growsWithSprite: boolean
  color: string
  opacity: number
}

/** One moment of a 2D scene. */
export interface SpriteScene {
  kind: 'sprites'
  view: ViewParams
  atlas: Atlas
  /** Indices of the atlas frames that the scene may show. There can be more of them than sprites. */
  frames: number[]
  /** In drawing order. */
  sprites: Sprite[]
  /** The scale that most casters have: all of them, unless they come from a layout. */
  scale: number
  filter: Filter
  /** Every texel lies exactly on a pixel, so filtering mixes nothing. */
  pixelAligned: boolean
  shadow: DropShadow
  /** What can happen at other moments, which the padding must allow for. */
  changes: { turn: boolean; flip: boolean; light: boolean }
  /** Adds no padding and grows no quad, so the picture shows the clipping and bleeding that the engine would. */
  atlasAsIs: boolean
  /** A level seen by its camera. What casts nothing is left as the game has it, on the engine's own material. */
  isLevel: boolean
  /** In a level, the pages that no caster is drawn from, such as a tile sheet. They are never repacked. */
  barePages: number[]
}

/** Converts a vector from screen pixels to texels of a sprite's upright art. */
export function artVector({ radians, flipped, scale, stretch }: Sprite, vector: Vec2): Vec2 {
  const cos = Math.cos(radians) / scale
  const sin = Math.sin(radians) / scale
  const across = (vector[0] * cos + vector[1] * sin) * (flipped ? -1 : 1)
  return [across / stretch[0], (vector[1] * cos - vector[0] * sin) / stretch[1]]
}

/** The area of the screen that one texel covers. */
export function pixelsPerTexel({ scale, stretch }: Sprite): number {
  return scale ** 2 * stretch[0] * stretch[1]
}

export const UNSTRETCHED: Vec2 = [1, 1]
