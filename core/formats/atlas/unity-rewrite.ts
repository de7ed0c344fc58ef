/** Edits a texture's `.meta` file in place, by the source positions that `yaml` keeps. */
import { isScalar, isSeq, parseDocument, type Scalar } from 'yaml'
import { lineEndOf, addedPaddingOf, type FrameMove, type Rewrite } from './rewrite.ts'
import { MULTIPLE_SPRITES } from './unity.ts'

const CUSTOM_ALIGNMENT = 9
const FULL_RECT = 0

/**
 * Unity has no trim, so a frame must have grown evenly on opposite sides. That keeps physics shapes valid, since they
 * are measured from its centre. The GUID and the sprites' ids are left as they were.
 */
export function rewriteUnityMeta(text: string, { pages: [page], moves, needsMipmaps }: Rewrite): string {
  const document = parseDocument(text.replace(/\r(?!\n)/g, '\n'), {
    schema: 'failsafe',
    uniqueKeys: false,
    logLevel: 'error',
  })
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
  const place = (move: FrameMove, holder: Path, pivotKey: string, borderKey: string, outlinePath: Path): void => {
    const { pivot, sourceSize } = move.from
    const { left, top, right, bottom } = addedPaddingOf(move)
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
  edits.sort((a, b) => a.start - b.start)
  const pieces = edits.map(({ start, value }, index) => text.slice(edits[index - 1]?.end ?? 0, start) + value)
  return (pieces.join('') + text.slice(edits.at(-1)?.end ?? 0)).replace(/(?<=maxTextureSize: )\d+/g, raised)
}
