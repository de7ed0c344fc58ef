/** libGDX and Spine atlases, in the old spelling (`xy`, `size`, `orig`, `offset`) and the new (`bounds`, `offsets`). */
import { InputError } from '../../base/errors.ts'
import { checkAtlasCount } from '../../base/limits.ts'
import { addTo } from '../../base/lists.ts'
import { uprightSize, type Frame, type Rotation } from '../../scene/atlas.ts'
import { numbersIn, storedRect, type AtlasDescriptor, type DescriptorPage } from './descriptor.ts'
import { lineEndOf, addedPaddingOf, type FrameMove, type Rewrite } from './rewrite.ts'
import { checkValues, endsInMidLine } from './text-limits.ts'

/** A line with a name, and the `key: value` lines under it. */
interface Block {
  name: string
  line: number
  fields: Map<string, string>
}

/** Degrees run counterclockwise. Only Spine's polygon packing writes 180 and 270. */
const ROTATIONS = new Map<string, Rotation>([
  ['false', 'none'],
  ['0', 'none'],
  ['true', 'counterclockwise'],
  ['90', 'counterclockwise'],
  ['270', 'clockwise'],
])

export function readLibgdx(text: string): AtlasDescriptor {
  checkValues(text)
  const pages = blocksByPage(text)
  const unfinished = endsInMidLine(text)
  checkLastRegion(pages, unfinished)
  const frames: Frame[] = []
  const upsideDown: string[] = []
  const sequences = new Map<string, { index: number; frame: number }[]>()
  pages.forEach(([, ...regions], page) => {
    for (const region of regions) {
      // The packer moves the number of walk_3.png into `index`, so the name is put together again.
      const [index] = field(region, 'index', 1) ?? [-1]
      const name = index < 0 ? region.name : `${region.name}_${index}`
      if (region.fields.get('rotate') === '180') {
        upsideDown.push(name)
        continue
      }
      if (index >= 0) addTo(sequences, region.name, { index, frame: frames.length })
      frames.push(frameOf(name, page, region))
    }
  })
  return {
    format: 'libgdx-atlas',
    pages: pages.map(([header]) => pageOf(header)),
    frames: () => frames,
    animations: new Map(
      [...sequences].map(([name, steps]) => [name, steps.sort((a, b) => a.index - b.index).map(({ frame }) => frame)]),
    ),
    upsideDown,
    unfinished,
    polygons: upsideDown.length > 0 || frames.some(({ rotation }) => rotation === 'clockwise'),
  }
}

/** An empty line starts a page. Its first block is the page's own, and the rest are its regions. */
function blocksByPage(text: string): Block[][] {
  const pages: Block[][] = []
  let block: Block | undefined
  let regions = 0
  text.split(/\r\n?|\n/).forEach((raw, index) => {
    const line = raw.trim()
    const colon = line.indexOf(':')
    // The name of a page may hold a colon, as in a drive letter; the fields of the file's own header are skipped.
    const startsPage = !block && (colon < 0 || /\.[a-z]\w+$/i.test(line))
    if (line === '') block = undefined
    else if (startsPage || colon < 0) {
      if (startsPage) checkAtlasCount('images', pages.push([]), 'at least')
      else checkAtlasCount('frames', ++regions, 'at least')
      block = { name: line, line: index + 1, fields: new Map() }
      pages.at(-1)!.push(block)
    } else if (block) block.fields.set(line.slice(0, colon).trim(), line.slice(colon + 1).trim())
    else if (pages.length > 0) throw new InputError(`line ${index + 1} follows an empty line, so it must name an image`)
  })
  return pages
}

function isRegion({ fields }: Block): boolean {
  return fields.has('xy') || fields.has('bounds')
}

/** The old syntax writes every field of every region, so a last region with fewer fields means a truncated file. */
function checkLastRegion(pages: Block[][], unfinished: boolean): void {
  const regions = pages.flatMap((blocks) => blocks.slice(1))
  const last = regions.pop()
  const lacks = (key: string): boolean => !last!.fields.has(key) && regions.every(({ fields }) => fields.has(key))
  const stopsShort = regions.length > 0 && lacks('index') && (lacks('offset') || (unfinished && last!.fields.has('xy')))
  const isEmptyPage = pages.at(-1)?.length === 1 && !isRegion(pages.at(-1)![0])
  if (stopsShort || (unfinished && isEmptyPage)) {
    throw new InputError(`the file is cut off in "${pages.at(-1)!.at(-1)!.name}"`)
  }
}

function field({ name, line, fields }: Block, key: string, count: number): number[] | undefined {
  const value = fields.get(key)
  return value === undefined ? undefined : numbersIn(value, count, `${key} of "${name}" (line ${line})`)
}

function pageOf(header: Block): DescriptorPage {
  if (isRegion(header)) {
    throw new InputError(`"${header.name}" (line ${header.line}) is a region, but an empty line makes it a page`)
  }
  const [width, height] = field(header, 'size', 2) ?? []
  const size = width && height ? { width, height } : undefined
  return { file: header.name, size, premultiplied: header.fields.get('pma') === 'true' }
}

function frameOf(name: string, page: number, region: Block): Frame {
  const where = `"${region.name}" (line ${region.line})`
  const bounds = field(region, 'bounds', 4) ?? [...(field(region, 'xy', 2) ?? []), ...(field(region, 'size', 2) ?? [])]
  if (bounds.length < 4) throw new InputError(`${where} has no bounds, or xy and size; the file may be cut off`)
  const [x, y, width, height] = bounds
  const [left, bottom, sourceWidth, sourceHeight] = field(region, 'offsets', 4) ?? [
    ...(field(region, 'offset', 2) ?? [0, 0]),
    ...(field(region, 'orig', 2) ?? [0, 0]),
  ]
  const sourceSize = { width: sourceWidth || width, height: sourceHeight || height }
  const rotate = region.fields.get('rotate') ?? 'false'
  const rotation = ROTATIONS.get(rotate.toLowerCase())
  if (!rotation) throw new InputError(`rotate of ${where} is "${rotate}"; expected true, false, 90 or 270`)
  const trim = { x: left, y: sourceSize.height - height - bottom }
  return { name, page, rect: storedRect(x, y, { width, height }, rotation), rotation, sourceSize, trim }
}

function regionFields(region: Block, move: FrameMove): Record<string, number[] | undefined> {
  const { rect, trim, sourceSize } = move.to
  const { width, height } = uprightSize(move.to)
  const offset = [trim.x, sourceSize.height - height - trim.y]
  const orig = [sourceSize.width, sourceSize.height]
  const { left, top, right, bottom } = addedPaddingOf(move)
  // A nine-patch's borders are measured from the rectangle's edges, and -1 means none.
  const border = (key: string): number[] | undefined =>
    field(region, key, 4)?.map((texels, side) => (texels < 0 ? texels : texels + [left, right, top, bottom][side]))
  return {
    ...(region.fields.has('bounds')
      ? { bounds: [rect.x, rect.y, width, height] }
      : { xy: [rect.x, rect.y], size: [width, height] }),
    ...(region.fields.has('bounds') || region.fields.has('offsets')
      ? { offsets: [...offset, ...orig] }
      : { orig, offset }),
    split: border('split'),
    pad: border('pad'),
  }
}

/** Each frame keeps its untrimmed size, since Spine scales an attachment by it. */
export function rewriteLibgdx(text: string, { pages, moves }: Rewrite): string {
  const lines = text.split(/\r\n?|\n/)
  const lineEnd = lineEndOf(text)
  const setFields = ({ line, fields }: Block, values: Record<string, number[] | undefined>): void => {
    let last = line - 1
    for (const [key, numbers] of Object.entries(values)) {
      if (!numbers) continue
      const written = `${key}: ${numbers.join(', ')}`
      const indentOf = (at: number): string => /^\s*/.exec(lines[at])![0]
      if (fields.has(key)) {
        last = line
        while (lines[last].split(':')[0].trim() !== key) last++
        lines[last] = indentOf(last) + written
      } else lines[last] += lineEnd + indentOf(last) + written
    }
  }
  let index = 0
  blocksByPage(text).forEach(([header, ...regions], page) => {
    const { file, size } = pages[page]
    lines[header.line - 1] = file
    if (header.fields.has('size')) setFields(header, { size: [size.width, size.height] })
    for (const region of regions) {
      const move = moves[index++]
      if (move) setFields(region, regionFields(region, move))
    }
  })
  return lines.join(lineEnd)
}
