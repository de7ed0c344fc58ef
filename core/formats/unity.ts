/** The `.meta` file of a Unity texture. Rectangles and pivots are measured from the bottom left. */
import { parseDocument } from 'yaml'
import { z } from 'zod'
import { InputError } from '../errors.ts'
import type { Frame } from '../scene/atlas.ts'
import { stemOf } from './names.ts'
import { NotAnAtlas, numeric, plainFrame, validated, type Sheet } from './sheet.ts'

const MULTIPLE_SPRITES = 2

/** By `SpriteAlignment`, from the top left. The value after these, Custom, means the stored pivot. */
const ALIGNMENTS = [
  [0.5, 0.5],
  [0, 0],
  [0.5, 0],
  [1, 0],
  [0, 0.5],
  [1, 0.5],
  [0, 1],
  [0.5, 1],
  [1, 1],
]

const point = z.object({ x: numeric, y: numeric })
const placement = { alignment: numeric.default(0), pivot: point.default({ x: 0.5, y: 0.5 }) }
const spriteSchema = z.object({
  name: z.string(),
  rect: point.extend({ width: numeric, height: numeric }),
  ...placement,
})
const documentSchema = z.object({
  TextureImporter: z.object({
    spriteMode: numeric,
    alignment: placement.alignment,
    spritePivot: placement.pivot,
    spriteSheet: z.object({ sprites: z.array(spriteSchema) }).optional(),
  }),
})

export function readUnityMeta(text: string, fileName: string): Sheet {
  const file = fileName.replace(/\.meta$/i, '')
  const noSprites = new NotAnAtlas(`these import settings describe no sprites; open ${file} itself`)
  if (!/^[ \t]+spriteMode: *[1-3]/m.test(text)) throw noSprites
  // The failsafe schema keeps every value as text, so that a sprite named 007 keeps its zeros.
  const document = parseDocument(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' })
  const [error] = document.errors
  if (error) throw new InputError(`the YAML is cut off or malformed at line ${error.linePos?.[0].line}`)
  const { spriteMode, alignment, spritePivot, spriteSheet } = validated(documentSchema, document.toJS()).TextureImporter
  const sheet = { format: 'unity-meta', pages: [{ file }] }
  // A texture that was once sliced keeps its old rectangles in Single mode, where Unity does not use them.
  if (spriteMode !== MULTIPLE_SPRITES) {
    const pivot = pivotOf(alignment, spritePivot)
    return { ...sheet, sidecar: true, frames: ([page]) => [{ ...plainFrame(stemOf(fileName), 0, page), pivot }] }
  }
  if (!spriteSheet) throw new InputError('the sprite mode is Multiple but there is no spriteSheet; it may be cut off')
  if (spriteSheet.sprites.length === 0) throw noSprites
  return {
    ...sheet,
    frames: ([page]) =>
      spriteSheet.sprites.map((sprite) => ({
        ...plainFrame(sprite.name, 0, sprite.rect, sprite.rect.x, page.height - sprite.rect.y - sprite.rect.height),
        pivot: pivotOf(sprite.alignment, sprite.pivot),
      })),
  }
}

function pivotOf(alignment: number, custom: z.output<typeof point>): Frame['pivot'] {
  const [x, y] = ALIGNMENTS[alignment] ?? [custom.x, 1 - custom.y]
  return { x, y }
}
