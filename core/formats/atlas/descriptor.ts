/** What every descriptor format is read into, and the helpers that the readers share. */
import { z } from 'zod'
import { InputError } from '../../base/errors.ts'
import { explainIssue } from '../../base/explain-issue.ts'
import type { Rect, Size } from '../../base/image.ts'
import type { Frame, Rotation } from '../../scene/atlas.ts'

export interface DescriptorPage {
  /** The image's path as the descriptor gives it. */
  file?: string
  /** The size that the descriptor declares. */
  size?: Size
  premultiplied?: boolean
}

/** What a Unity scene needs of a sprite, beside its frame. */
export interface UnitySprite {
  /** It may have had several, as Unity changed how it numbers them. */
  fileIds: string[]
  pixelsPerUnit: number
  /** The edges that slicing does not stretch, in texels: left, bottom, right and top. */
  border: number[]
}

/** One descriptor, before its images are found. Readers' errors give the cause alone: the caller adds the file. */
export interface AtlasDescriptor {
  format: string
  pages: DescriptorPage[]
  /**
   * A function of the page sizes, because some formats measure from the bottom of the page or use a whole page as a
   * frame. The frames are not yet validated.
   */
  frames: (pageSizes: Size[]) => Frame[]
  /** A number is an index into this descriptor's frames. A string names a frame, perhaps in a related descriptor. */
  animations?: Map<string, (number | string)[]>
  /** Other descriptors that belong to the same atlas. */
  related?: string[]
  /** Sprites were packed by their outlines, so one's rectangle may hold part of another. */
  polygons?: boolean
  /** Names of frames stored upside down, which a `Frame` cannot express. */
  upsideDown?: string[]
  /** The file does not end in a line break, and the format has no other sign of whether it was truncated. */
  unfinished?: boolean
  /** The file holds only import settings, and its whole image is one sprite. */
  sidecar?: boolean
  /** For a Unity texture, in the order of `frames`. */
  unitySprites?: UnitySprite[]
}

/** A file that is not meant to be an atlas, unlike a broken atlas. In a folder it is passed over. */
export class NotAnAtlas extends InputError {}

function numberOf(text: string): number {
  return text.trim() === '' ? NaN : Number(text)
}

/** A number that a format stores as text. */
export const numeric = z.preprocess(
  (value) => (typeof value === 'string' && !Number.isNaN(numberOf(value)) ? numberOf(value) : value),
  z.number(),
)

/** Stops at the first bad item, where `z.array` would describe each of a million. */
export function list<Schema extends z.ZodType>(
  item: Schema,
  message = 'expected a list',
): z.ZodType<z.output<Schema>[]> {
  return z.custom<unknown[]>(Array.isArray, message).transform((values, context) => {
    const items: z.output<Schema>[] = []
    for (const value of values) {
      const result = item.safeParse(value, { reportInput: true })
      if (!result.success) {
        const [issue] = result.error.issues
        context.issues.push({ ...issue, path: [items.length, ...issue.path] } as z.core.$ZodRawIssue)
        return z.NEVER
      }
      items.push(result.data)
    }
    return items
  })
}

export function validated<Schema extends z.ZodType>(schema: Schema, value: unknown, where = ''): z.output<Schema> {
  const result = schema.safeParse(value, { reportInput: true })
  if (result.success) return result.data
  throw new InputError(`${where && `${where}: `}${explainIssue(result.error.issues[0])}`)
}

/** The numbers in `1, 2`, `{{1,2},{3,4}}` and the like, of which there must be `count`. */
export function numbersIn(text: string, count: number, what: string): number[] {
  const numbers = text
    .replace(/[{}]/g, '')
    .split(',', count + 1)
    .map(numberOf)
  if (numbers.length === count && numbers.every(Number.isFinite)) return numbers
  throw new InputError(`${what} is "${text.slice(0, 80)}"; expected ${count === 1 ? 'a number' : `${count} numbers`}`)
}

/** The texels that a frame occupies, for the formats that give its size as it stands upright. */
export function storedRect(x: number, y: number, { width, height }: Size, rotation: Rotation): Rect {
  return rotation === 'none' ? { x, y, width, height } : { x, y, width: height, height: width }
}

/** A frame that is neither rotated nor trimmed. */
export function plainFrame(name: string, page: number, { width, height }: Size, x = 0, y = 0): Frame {
  const rect = { x, y, width, height }
  return { name, page, rect, rotation: 'none', sourceSize: { width, height }, trim: { x: 0, y: 0 } }
}
