/** The `spritemap1.json` of an Adobe Animate texture atlas. A rotated frame's size is given as it lies on the page. */
import { z } from 'zod'
import { checkAtlasCount } from '../../base/limits.ts'
import type { Frame } from '../../scene/atlas.ts'
import { list, numeric, plainFrame, validated, type AtlasDescriptor } from './descriptor.ts'

/** It has no trim, so a frame that grew to hold a shadow would move in the animation. */
export const ANIMATE_FORMAT = 'animate-spritemap'

const size = z.object({ w: numeric, h: numeric })
const spriteSchema = size.extend({ name: z.coerce.string(), x: numeric, y: numeric, rotated: z.boolean().optional() })
const documentSchema = z.object({
  ATLAS: z.object({ SPRITES: list(z.object({ SPRITE: spriteSchema })) }),
  meta: z.object({ image: z.string().optional(), size: size.optional() }).default({}),
})

function frameOf({ name, x, y, w, h, rotated }: z.output<typeof spriteSchema>): Frame {
  const frame = plainFrame(name, 0, { width: w, height: h }, x, y)
  return rotated ? { ...frame, rotation: 'clockwise', sourceSize: { width: h, height: w } } : frame
}

export function readSpritemap(document: unknown): AtlasDescriptor {
  const { ATLAS, meta } = validated(documentSchema, document)
  checkAtlasCount('frames', ATLAS.SPRITES.length)
  return {
    format: ANIMATE_FORMAT,
    pages: [{ file: meta.image, size: meta.size && { width: meta.size.w, height: meta.size.h } }],
    frames: () => ATLAS.SPRITES.map(({ SPRITE }) => frameOf(SPRITE)),
  }
}
