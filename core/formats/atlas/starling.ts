/** Starling and Sparrow XML. Unlike most formats, it gives a rotated frame's size as it lies on the page. */
import { XMLParser } from 'fast-xml-parser'
import { z } from 'zod'
import { checkAtlasCount } from '../../base/limits.ts'
import type { Frame } from '../../scene/atlas.ts'
import { list, numeric, validated, type AtlasDescriptor } from './descriptor.ts'
import { widened, type Rewrite } from './rewrite.ts'
import { countOf } from './text-limits.ts'
import { checkXml } from './xml.ts'

/** Adobe Animate's "Sparrow v1" shortens two names. */
const LONG_NAMES = new Map([
  ['w', 'width'],
  ['h', 'height'],
])

const subTextureSchema = z.object({
  name: z.string(),
  x: numeric,
  y: numeric,
  width: numeric,
  height: numeric,
  rotated: z.stringbool().default(false),
  frameX: numeric.default(0),
  frameY: numeric.default(0),
  frameWidth: numeric.default(0),
  frameHeight: numeric.default(0),
  pivotX: numeric.optional(),
  pivotY: numeric.optional(),
})
const documentSchema = z.object({
  TextureAtlas: z.object({
    imagePath: z.string().optional(),
    width: numeric.optional(),
    height: numeric.optional(),
    pma: z.stringbool().catch(false),
    SubTexture: list(subTextureSchema, 'expected the SubTexture elements of the Starling format'),
  }),
})

export function readStarling(text: string): AtlasDescriptor {
  checkAtlasCount('frames', countOf(/<SubTexture\s/g, text))
  checkXml(text)
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    // Without this, character references such as &#233; are left as they are.
    htmlEntities: true,
    isArray: (tag) => tag === 'SubTexture',
    transformAttributeName: (name) => LONG_NAMES.get(name) ?? name,
  })
  const { imagePath, width, height, pma, SubTexture } = validated(documentSchema, parser.parse(text)).TextureAtlas
  return {
    format: 'starling-xml',
    pages: [{ file: imagePath, size: width && height ? { width, height } : undefined, premultiplied: pma }],
    frames: () => SubTexture.map(frameOf),
  }
}

function frameOf(entry: z.output<typeof subTextureSchema>): Frame {
  const { name, x, y, width, height, rotated, frameWidth, frameHeight, pivotX, pivotY } = entry
  const trimmed = frameWidth > 0 && frameHeight > 0
  const upright = rotated ? { width: height, height: width } : { width, height }
  const sourceSize = trimmed ? { width: frameWidth, height: frameHeight } : upright
  return {
    name,
    page: 0,
    rect: { x, y, width, height },
    rotation: rotated ? 'clockwise' : 'none',
    sourceSize,
    trim: trimmed ? { x: -entry.frameX, y: -entry.frameY } : { x: 0, y: 0 },
    ...((pivotX ?? pivotY) !== undefined && {
      pivot: { x: (pivotX ?? 0) / sourceSize.width, y: (pivotY ?? 0) / sourceSize.height },
    }),
  }
}

const TAGS = /<!--.*?-->|<(TextureAtlas|SubTexture)(?=[\s/>])(?:"[^"]*"|'[^']*'|[^"'>])*>/gs
const ATTRIBUTES = /([\w:.-]+)\s*=\s*(?:"[^"]*"|'[^']*')/g

/** Sets `values`, and those of `ifPresent` that the tag has. */
function withAttributes(tag: string, values: object, ifPresent: object = {}): string {
  const pending = new Map(Object.entries({ ...values, ...ifPresent }))
  const take = (name: string, written = name): string => {
    const value = String(pending.get(name)).replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    pending.delete(name)
    return `${written}="${value}"`
  }
  const edited = tag.replace(ATTRIBUTES, (old, written: string) => {
    const name = LONG_NAMES.get(written) ?? written
    return pending.has(name) ? take(name, written) : old
  })
  const added = Object.keys(values).flatMap((name) => (pending.has(name) ? ` ${take(name)}` : []))
  return edited.replace(/\s*\/?>$/, (end) => added.join('') + end)
}

/**
 * Starling supports no art outside a frame's untrimmed size, so that size grows. The pivot, which defaults to the top
 * left, is moved to stay on the same texel.
 */
export function rewriteStarling(text: string, { pages: [page], moves, margin }: Rewrite): string {
  let index = 0
  let pivotBefore = { x: 0, y: 0, name: '' }
  return text.replace(/(<\?xml[^>]*encoding\s*=\s*["'])[^"']*/, '$1UTF-8').replace(TAGS, (tag, kind?: string) => {
    if (kind === 'TextureAtlas') return withAttributes(tag, { imagePath: page.file }, page.size)
    const frame = kind && moves[index++]?.to
    if (!frame) return tag
    const { sourceSize, trim } = widened(frame, margin)
    // Adobe Animate gives a pivot once, and Starling lends it to the frames that follow under the same name.
    const name = frame.name.replace(/\d+$/, '')
    const own = frame.pivot && { x: frame.pivot.x * frame.sourceSize.width, y: frame.pivot.y * frame.sourceSize.height }
    if (own || name !== pivotBefore.name) pivotBefore = { x: 0, y: 0, ...own, name }
    return withAttributes(tag, {
      ...frame.rect,
      frameX: -trim.x,
      frameY: -trim.y,
      frameWidth: sourceSize.width,
      frameHeight: sourceSize.height,
      pivotX: +(pivotBefore.x + margin.x).toFixed(4),
      pivotY: +(pivotBefore.y + margin.y).toFixed(4),
    })
  })
}
