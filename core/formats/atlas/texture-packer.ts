/** TexturePacker's JSON hash and array, and their dialects: Pixi multipack, Phaser multi-atlas and Aseprite. */
import { z } from 'zod'
import { messageOf } from '../../base/errors.ts'
import { parseJson } from '../../base/json.ts'
import { checkAtlasCount } from '../../base/limits.ts'
import { sumOf } from '../../base/lists.ts'
import { baseName } from '../../base/names.ts'
import { uprightSize, type Frame } from '../../scene/atlas.ts'
import { readSpritemap } from './animate.ts'
import { list, NotAnAtlas, numeric, storedRect, validated, type AtlasDescriptor } from './descriptor.ts'
import type { Rewrite } from './rewrite.ts'

const point = z.object({ x: numeric, y: numeric })
const size = z.object({ w: numeric, h: numeric }).transform(({ w, h }) => ({ width: w, height: h }))
const entrySchema = z.object({
  filename: z.union([z.string(), z.number()]).optional(),
  frame: point.extend({ w: numeric, h: numeric }),
  rotated: z.boolean().optional(),
  trimmed: z.boolean().optional(),
  spriteSourceSize: point.optional(),
  sourceSize: size.optional(),
  pivot: point.optional(),
  anchor: point.optional(),
  triangles: z.unknown().optional(),
})
const entriesSchema = z.custom<object>(
  (value) => typeof value === 'object' && value !== null,
  'expected a list of frames',
)
const flag = z
  .unknown()
  .optional()
  .transform((value) => value === true || value === 'true' || value === 1)
/** Each exporter has its own name for premultiplied alpha. */
const pageSchema = z.object({
  image: z.string().optional(),
  size: size.optional(),
  premultipliedAlpha: flag,
  premultiplyAlpha: flag,
  pma: flag,
})
const tagSchema = z.object({ name: z.string(), from: z.int(), to: z.int(), direction: z.string().default('forward') })
const sliceSchema = z.object({ keys: list(z.object({ frame: z.int(), bounds: point, pivot: point.optional() })) })
const documentSchema = z.object({
  frames: entriesSchema.default([]),
  textures: list(pageSchema.extend({ frames: entriesSchema })).optional(),
  animations: entriesSchema.optional().catch(undefined),
  meta: pageSchema
    .extend({
      app: z.string().optional(),
      related_multi_packs: list(z.string()).optional(),
      frameTags: list(tagSchema).optional(),
      slices: list(sliceSchema).optional(),
    })
    .prefault({}),
})

export function readTexturePacker(text: string): AtlasDescriptor {
  const document = readDocument(text)
  if ('ATLAS' in document) return readSpritemap(document)
  const { frames: entries, textures, animations, meta } = validated(documentSchema, document)
  const pages = textures ?? [{ ...meta, frames: entries }]
  checkAtlasCount(
    'frames',
    sumOf(pages, (page) => Object.keys(page.frames).length),
  )
  let polygons = false
  const frames = pages.flatMap((page, pageIndex) =>
    Object.entries(page.frames).map(([key, value]) => {
      const entry = validated(entrySchema, value, `frame "${key}"`)
      polygons ||= entry.triangles !== undefined
      return frameOf(String(Array.isArray(page.frames) ? (entry.filename ?? key) : key), pageIndex, entry)
    }),
  )
  applySlicePivots(frames, meta.slices ?? [])
  const tool = meta.frameTags || /aseprite|libresprite/i.test(meta.app ?? '') ? 'aseprite' : 'texturepacker'
  return {
    format: textures ? 'phaser3-multiatlas' : `${tool}-json-${Array.isArray(entries) ? 'array' : 'hash'}`,
    pages: pages.map((page) => ({
      file: page.image,
      size: page.size,
      premultiplied: [page, meta].some(isPremultiplied),
    })),
    frames: () => frames,
    animations: animationsOf(animations ?? {}, meta.frameTags ?? [], frames.length),
    related: meta.related_multi_packs,
    polygons,
  }
}

function isPremultiplied({ premultipliedAlpha, premultiplyAlpha, pma }: z.output<typeof pageSchema>): boolean {
  return premultipliedAlpha || premultiplyAlpha || pma
}

function readDocument(text: string): object {
  const hasRectangles = /"(frame|SPRITE)"\s*:\s*\{/.test(text)
  let document: { frames?: unknown; textures?: unknown; ATLAS?: unknown; meta?: unknown }
  try {
    document = parseJson(text) as typeof document
  } catch (error) {
    throw hasRectangles ? error : new NotAnAtlas(messageOf(error))
  }
  if (!((document.frames ?? document.textures ?? document.ATLAS) && (hasRectangles || document.meta))) {
    throw new NotAnAtlas('this JSON is not an atlas: it has no "frames" with rectangles')
  }
  if (Array.isArray(document.textures)) checkAtlasCount('images', document.textures.length)
  return document
}

function frameOf(name: string, page: number, entry: z.output<typeof entrySchema>): Frame {
  const { x, y, w: width, h: height } = entry.frame
  const rotation = entry.rotated ? 'clockwise' : 'none'
  const pivot = entry.pivot ?? entry.anchor
  return {
    name,
    page,
    rect: storedRect(x, y, { width, height }, rotation),
    rotation,
    sourceSize: entry.sourceSize ?? { width, height },
    // Pixi and Phaser both ignore the offset of a frame that says it is not trimmed.
    trim: (entry.trimmed !== false && entry.spriteSourceSize) || { x: 0, y: 0 },
    ...(pivot && { pivot }),
  }
}

/** Aseprite keeps pivots on slices, in texels from the slice's corner. A keyframe applies until the next one. */
function applySlicePivots(frames: Frame[], slices: z.output<typeof sliceSchema>[]): void {
  const keys = new Map(slices.find((slice) => slice.keys.some((key) => key.pivot))?.keys.map((key) => [key.frame, key]))
  let key: ReturnType<typeof keys.get>
  frames.forEach((frame, index) => {
    key = keys.get(index) ?? key
    if (!key?.pivot) return
    const { width, height } = frame.sourceSize
    frame.pivot = { x: (key.bounds.x + key.pivot.x) / width, y: (key.bounds.y + key.pivot.y) / height }
  })
}

/** Pixi's lists of names, and Aseprite's tags. Other tools keep other things under `animations`. */
function animationsOf(
  named: object,
  tags: z.output<typeof tagSchema>[],
  frameCount: number,
): AtlasDescriptor['animations'] {
  const isNames = (value: unknown): boolean => Array.isArray(value) && value.every((step) => typeof step === 'string')
  const animations = new Map<string, (number | string)[]>(Object.entries(named).filter(([, value]) => isNames(value)))
  let steps = 0
  for (const { name, from, to, direction } of tags) {
    const first = Math.max(0, from)
    const length = Math.max(0, Math.min(to + 1, frameCount) - first)
    checkAtlasCount('animation steps', (steps += length), 'at least')
    const order = Array.from({ length }, (_, index) => first + index)
    if (direction.endsWith('reverse')) order.reverse()
    animations.set(name, direction.startsWith('pingpong') ? [...order, ...order.slice(1, -1).reverse()] : order)
  }
  return animations
}

type Fields = Record<string, unknown>

function placeEntry(entry: Fields, frame: Frame): Fields {
  const { rect, trim, sourceSize } = frame
  const { width: w, height: h } = uprightSize(frame)
  for (const outline of ['vertices', 'verticesUV', 'triangles']) delete entry[outline]
  return Object.assign(entry, {
    frame: { ...(entry.frame as Fields), x: rect.x, y: rect.y, w, h },
    trimmed: trim.x !== 0 || trim.y !== 0 || w !== sourceSize.width || h !== sourceSize.height,
    spriteSourceSize: { ...trim, w, h },
    sourceSize: { w: sourceSize.width, h: sourceSize.height },
  })
}

function pageFields({ file, size: { width, height } }: Rewrite['pages'][number]): Fields {
  return { image: file, size: { w: width, h: height } }
}

/** Each frame keeps its untrimmed size, so anchors that are set in game code and Aseprite's slices stay valid. */
export function rewriteTexturePacker(text: string, { pages, moves }: Rewrite): string {
  type Page = { frames?: Record<string, Fields> }
  const document = JSON.parse(text) as Page & { textures?: Page[]; meta?: { related_multi_packs?: string[] } }
  const entries = (document.textures ?? [document]).flatMap(({ frames = {} }) => Object.values(frames))
  moves.forEach((move, index) => move && placeEntry(entries[index], move.to))
  const holders = document.textures ?? [(document.meta ??= {})]
  holders.forEach((holder, index) => Object.assign(holder, pageFields(pages[index])))
  if (document.meta?.related_multi_packs) {
    document.meta.related_multi_packs = document.meta.related_multi_packs.map(baseName)
  }
  return `${JSON.stringify(document, null, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2)}\n`
}

/** A JSON hash, for frames that came with no descriptor. */
export function writeTexturePacker(page: Rewrite['pages'][number], frames: Frame[], premultiplied: boolean): string {
  const entries = frames.map((frame): [string, Fields] => [
    frame.name,
    placeEntry({ frame: {}, rotated: false }, frame),
  ])
  const meta = {
    app: 'Shadowbench',
    ...pageFields(page),
    format: 'RGBA8888',
    scale: '1',
    ...(premultiplied && { premultipliedAlpha: true }),
  }
  return `${JSON.stringify({ frames: Object.fromEntries(entries), meta }, null, 2)}\n`
}
