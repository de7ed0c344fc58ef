/** cocos2d property lists, formats 0 to 3. */
import { build, parse, type PlistValue } from 'plist'
import { z } from 'zod'
import { checkAtlasCount } from '../../base/limits.ts'
import { uprightSize, type Frame } from '../../scene/atlas.ts'
import { NotAnAtlas, numbersIn, numeric, storedRect, validated, type AtlasDescriptor } from './descriptor.ts'
import { addedPaddingOf, type FrameMove, type Rewrite } from './rewrite.ts'
import { countOf } from './text-limits.ts'
import { checkXml } from './xml.ts'

/** Every format's frame in the terms of format 2. `offset` runs from the source's centre to the art's, y up. */
interface PlistFrame {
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
const entrySchemas: z.ZodType<PlistFrame>[] = [format0, format1, format2, format3]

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

/** Skips the XML prolog, which holds nothing of use and whose faults the parser would print on the console. */
function parseList(text: string): unknown {
  return parse(text.slice(text.indexOf('<plist')))
}

export function readCocos(text: string): AtlasDescriptor {
  if (!/<key>\s*frames\s*<\/key>\s*<dict/.test(text)) {
    throw new NotAnAtlas(`this property list ${text.includes('</plist>') ? 'has no sprite frames' : 'is cut off'}`)
  }
  checkAtlasCount('frames', countOf(/<key>(frame|textureRect|x)<\/key>/g, text))
  checkXml(text)
  const { frames, metadata } = validated(documentSchema, parseList(text))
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

function frameOf(
  name: string,
  { frame: [x, y, width, height], offset, sourceSize, rotated, anchor }: PlistFrame,
): Frame {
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

type Fields = Record<string, PlistValue>

function placeEntry(entry: Fields, format: number, move: FrameMove): void {
  const { offset, sourceSize } = entrySchemas[format].parse(entry)
  const { left, top, right, bottom } = addedPaddingOf(move)
  const [offsetX, offsetY] = [offset[0] + (right - left) / 2, offset[1] + (top - bottom) / 2]
  const { x, y } = move.to.rect
  const { width, height } = uprightSize(move.to)
  const [size, shift] = [`{${width},${height}}`, `{${offsetX},${offsetY}}`]
  const rect = `{{${x},${y}},${size}}`
  for (const outline of ['vertices', 'verticesUV', 'triangles']) delete entry[outline]
  if (format === 0) {
    const [originalWidth, originalHeight] = sourceSize
    Object.assign(entry, { x, y, width, height, offsetX, offsetY, originalWidth, originalHeight })
  } else if (format === 3) Object.assign(entry, { textureRect: rect, spriteSize: size, spriteOffset: shift })
  else Object.assign(entry, { frame: rect, offset: shift })
  for (const key of ['sourceColorRect', 'spriteColorRect']) {
    if (key in entry) entry[key] = `{{${move.to.trim.x},${move.to.trim.y}},${size}}`
  }
}

/** Each frame keeps its untrimmed size, so anchors stay valid. */
export function rewriteCocos(text: string, { pages: [page], moves }: Rewrite): string {
  const document = parseList(text) as { frames: Record<string, Fields>; metadata?: Fields; texture?: Fields }
  const { format } = documentSchema.parse(document).metadata
  Object.values(document.frames).forEach((entry, index) => moves[index] && placeEntry(entry, format, moves[index]))
  const { width, height } = page.size
  document.metadata = { format, ...document.metadata, textureFileName: page.file, size: `{${width},${height}}` }
  if ('realTextureFileName' in document.metadata) document.metadata.realTextureFileName = page.file
  if (document.texture) Object.assign(document.texture, { width, height })
  return `${build(document as PlistValue)}\n`
}
