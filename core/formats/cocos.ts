/** cocos2d property lists, formats 0 to 3. */
import { parse } from 'plist'
import { z } from 'zod'
import type { Frame } from '../scene/atlas.ts'
import { NotAnAtlas, numbersIn, numeric, storedRect, validated, type Sheet } from './sheet.ts'
import { checkXml } from './xml.ts'

/** Every format's frame in the terms of format 2. `offset` runs from the source's centre to the art's, y up. */
interface Entry {
  frame: number[]
  offset: number[]
  sourceSize: number[]
  rotated?: boolean
  anchor?: number[]
  triangles?: unknown
}

const numbers = (count: number): z.ZodType<number[]> =>
  z.string().transform((text, context) => {
    try {
      return numbersIn(text, count, '')
    } catch {
      context.issues.push({ code: 'custom', input: text, message: `expected ${count} numbers` })
      return z.NEVER
    }
  })
const pair = numbers(2)
const extras = { anchor: pair.optional(), triangles: z.unknown().optional() }
const zero = numeric.default(0)

const format0 = z
  .object({
    x: numeric,
    y: numeric,
    width: numeric,
    height: numeric,
    offsetX: zero,
    offsetY: zero,
    originalWidth: zero,
    originalHeight: zero,
  })
  .transform((entry) => ({
    frame: [entry.x, entry.y, entry.width, entry.height],
    offset: [entry.offsetX, entry.offsetY],
    // Old Zwoptex files have negative sizes here, and the engine takes their magnitude too.
    sourceSize: [Math.abs(entry.originalWidth) || entry.width, Math.abs(entry.originalHeight) || entry.height],
  }))
const format1 = z.object({ frame: numbers(4), offset: pair, sourceSize: pair, ...extras })
const format2 = format1.extend({ rotated: z.boolean().optional() })
const format3 = z
  .object({
    textureRect: numbers(4),
    spriteSize: pair.optional(),
    spriteOffset: pair,
    spriteSourceSize: pair,
    textureRotated: z.boolean().optional(),
    ...extras,
  })
  .transform((entry) => ({
    ...entry,
    frame: [...entry.textureRect.slice(0, 2), ...(entry.spriteSize ?? entry.textureRect.slice(2))],
    offset: entry.spriteOffset,
    sourceSize: entry.spriteSourceSize,
    rotated: entry.textureRotated,
  }))
const entrySchemas: z.ZodType<Entry>[] = [format0, format1, format2, format3]

const documentSchema = z.object({
  frames: z.record(z.string(), z.unknown()),
  metadata: z
    .object({
      format: numeric.pipe(z.literal([0, 1, 2, 3])).default(0),
      textureFileName: z.string().optional(),
      size: pair.optional(),
      premultiplyAlpha: z.boolean().optional(),
    })
    .prefault({}),
})

export function readCocos(text: string): Sheet {
  if (!/<key>\s*frames\s*<\/key>\s*<dict/.test(text)) throw new NotAnAtlas('this property list has no sprite frames')
  checkXml(text)
  // The prolog says nothing of use, and the parser would report its faults on the console.
  const { frames, metadata } = validated(documentSchema, parse(text.slice(text.indexOf('<plist'))))
  const { format, textureFileName, size, premultiplyAlpha } = metadata
  const entries = Object.entries(frames).map(
    ([name, entry]) => [name, validated(entrySchemas[format], entry, `frame "${name}"`)] as const,
  )
  return {
    format: 'cocos2d-plist',
    pages: [
      { file: textureFileName, size: size && { width: size[0], height: size[1] }, premultiplied: premultiplyAlpha },
    ],
    frames: () => entries.map(([name, entry]) => frameOf(name, entry)),
    polygons: entries.some(([, entry]) => entry.triangles !== undefined),
  }
}

function frameOf(name: string, { frame: [x, y, width, height], offset, sourceSize, rotated, anchor }: Entry): Frame {
  const rotation = rotated ? 'clockwise' : 'none'
  return {
    name,
    page: 0,
    rect: storedRect(x, y, { width, height }, rotation),
    rotation,
    sourceSize: { width: sourceSize[0], height: sourceSize[1] },
    trim: { x: (sourceSize[0] - width) / 2 + offset[0], y: (sourceSize[1] - height) / 2 - offset[1] },
    ...(anchor && { pivot: { x: anchor[0], y: 1 - anchor[1] } }),
  }
}
