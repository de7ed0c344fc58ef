/** The `.meta` file of a Unity texture. Rectangles and pivots are measured from the bottom left. */
import { isScalar, isSeq, parseDocument, type Scalar } from 'yaml'
import { z } from 'zod'
import { InputError } from '../errors.ts'
import type { Frame } from '../scene/atlas.ts'
import { stemOf } from './names.ts'
import { lineEndOf, roomOf, type Move, type Rewrite } from './rewrite.ts'
import { NotAnAtlas, numeric, plainFrame, validated, type Sheet } from './sheet.ts'

const MULTIPLE_SPRITES = 2
/** The failsafe schema keeps every value as text, so that a sprite named 007 keeps its zeros. */
const YAML_OPTIONS = { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' } as const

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
  const document = parseDocument(text, YAML_OPTIONS)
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

const CUSTOM_ALIGNMENT = 9
const FULL_RECT = 0

/**
 * Unity has no trim, so a frame must have grown evenly: then physics shapes, which are measured from its middle, hold.
 * Only values are replaced, which leaves the GUID and the sprites' ids as they were.
 */
export function rewriteUnityMeta(text: string, { pages: [page], moves, needsMipmaps }: Rewrite): string {
  const document = parseDocument(text, YAML_OPTIONS)
  const edits: { start: number; end: number; value: string }[] = []
  type Path = (string | number)[]
  const nodeAt = (path: Path): unknown => document.getIn(['TextureImporter', ...path], true)
  const numberAt = (path: Path): number => Number(document.getIn(['TextureImporter', ...path]) ?? 0)
  const set = (path: Path, values: Record<string, number>): void => {
    for (const [key, value] of Object.entries(values)) {
      const node = nodeAt([...path, key])
      if (isScalar(node)) edits.push({ start: node.range![0], end: node.range![1], value: String(+value.toFixed(8)) })
    }
  }
  const insertAfter = (path: Path, line: string): void => {
    const [start, end] = (nodeAt(path) as Scalar).range!
    const indent = /^[\s-]*/.exec(text.slice(text.lastIndexOf('\n', start) + 1, start))![0].length
    edits.push({ start: end, end, value: lineEndOf(text) + ' '.repeat(indent) + line })
  }
  const place = (move: Move, holder: Path, pivotKey: string, borderKey: string, outlinePath: Path): void => {
    const { pivot, sourceSize } = move.from
    const { left, top, right, bottom } = roomOf(move)
    const { width, height } = move.to.rect
    const [x, y] = [(pivot!.x * sourceSize.width + left) / width, 1 - (pivot!.y * sourceSize.height + top) / height]
    if (pivot!.x !== 0.5 || pivot!.y !== 0.5) {
      set(holder, { alignment: CUSTOM_ALIGNMENT })
      set([...holder, pivotKey], { x, y })
      if (!nodeAt([...holder, pivotKey])) insertAfter([...holder, 'alignment'], `${pivotKey}: {x: ${x}, y: ${y}}`)
    }
    const border = Object.entries({ x: left, y: bottom, z: right, w: top }).map(
      ([key, room]) => [key, numberAt([...holder, borderKey, key]), room] as const,
    )
    if (border.some(([, texels]) => texels > 0)) {
      set([...holder, borderKey], Object.fromEntries(border.map(([key, texels, room]) => [key, texels + room])))
    }
    // A custom outline would cut the shadow off.
    const outline = nodeAt(outlinePath)
    if (isSeq(outline) && outline.items.length > 0) {
      const [start, end] = outline.range!.map((at) => text.slice(0, at).trimEnd().length)
      edits.push({ start, end, value: ' []' })
    }
  }

  const isSliced = numberAt(['spriteMode']) === MULTIPLE_SPRITES
  moves.forEach((move, index) => {
    if (!move) return
    if (!isSliced) return place(move, [], 'spritePivot', 'spriteBorder', ['spriteSheet', 'outline'])
    const sprite = ['spriteSheet', 'sprites', index]
    const { rect } = move.to
    set([...sprite, 'rect'], { ...rect, y: page.size.height - rect.y - rect.height })
    place(move, sprite, 'pivot', 'border', [...sprite, 'outline'])
  })
  // A tight mesh hugs the art, and so leaves a shader's shadow no room.
  set([], { spriteMeshType: FULL_RECT })
  if (needsMipmaps) set(['mipmaps'], { enableMipMap: 1 })
  const [side, oldSide] = [page.size, page.oldSize].map(({ width, height }) => Math.max(width, height))
  // Unity would shrink a page that has outgrown its limit.
  const raised = (limit: string): string =>
    String(+limit >= oldSide && +limit < side ? 2 ** Math.ceil(Math.log2(side)) : limit)
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((edited, { start, end, value }) => edited.slice(0, start) + value + edited.slice(end), text)
    .replace(/(?<=maxTextureSize: )\d+/g, raised)
}
