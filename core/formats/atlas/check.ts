/** Validates a descriptor against the images that were found for it, by the same rules for every format. */
import { InputError } from '../../base/errors.ts'
import type { Finding } from '../../base/finding.ts'
import type { Size } from '../../base/image.ts'
import { LIMITS } from '../../base/limits.ts'
import { sizeText, someOf } from '../../base/names.ts'
import { uprightSize, type Frame } from '../../scene/atlas.ts'
import type { AtlasDescriptor } from './descriptor.ts'
import { marginOf, widened } from './rewrite.ts'
import { MAY_BE_CUT_OFF } from './text-limits.ts'

export interface FoundPage {
  name: string
  size: Size
}

export interface CheckedFrames {
  /** In the descriptor's order, with null for empty frames. The others lie on whole texels within their page. */
  frames: (Frame | null)[]
  findings: Finding[]
}

export function checkFrames(descriptor: AtlasDescriptor, fileName: string, pages: FoundPage[]): CheckedFrames {
  const findings: Finding[] = []
  const note = (code: string, severity: Finding['severity'], message: string, fix?: string): void => {
    findings.push({ code, severity, subject: fileName, message, ...(fix && { fix: { text: fix } }) })
  }
  const mismatches = pages.map(({ name, size }, index) => {
    const declared = descriptor.pages[index].size
    if (!declared || sizeText(declared) === sizeText(size)) return undefined
    const mismatch = `${name} is ${sizeText(size)}, but the descriptor was written for ${sizeText(declared)}`
    if (isRescaled(declared, size)) throw new InputError(`${mismatch}; export both at the same scale`)
    note('page-size-differs', 'warning', `${mismatch}. Frames were cut as written.`, 'Export the atlas again.')
    return mismatch
  })

  const listed = descriptor.frames(pages.map(({ size }) => size))
  const frames = listed.map((given) => {
    const frame = onWholeTexels(given)
    const { x, y, width, height } = frame.rect
    if (width === 0 || height === 0) return null
    const page = pages[frame.page]
    if (Math.min(x, y, width, height) < 0 || x + width > page.size.width || y + height > page.size.height) {
      const cause = mismatches[frame.page] ?? `${page.name} is ${sizeText(page.size)}`
      throw new InputError(`frame "${frame.name}" (${sizeText(frame.rect)} at ${x}, ${y}) is off its page: ${cause}`)
    }
    const untrimmed = widened(frame, marginOf([frame])).sourceSize
    if (Math.max(untrimmed.width, untrimmed.height) > LIMITS.sideTexels) {
      const size = sizeText(untrimmed)
      throw new InputError(`frame "${frame.name}" is ${size} untrimmed; the limit is ${LIMITS.sideTexels} a side`)
    }
    return frame
  })

  const empty = listed.filter((_, index) => !frames[index]).map(({ name }) => name)
  if (empty.length > 0) note('frames-empty', 'info', `Frames with no area were left out: ${someOf(empty)}.`)
  const garbled = listed.map(({ name }) => name).filter((name) => name.includes('\uFFFD'))
  if (garbled.length > 0) {
    note('names-garbled', 'warning', `Some names are not valid UTF-8: ${someOf(garbled)}.`, 'Save the file as UTF-8.')
  }
  if (descriptor.unfinished) findings.push({ ...MAY_BE_CUT_OFF, subject: fileName })
  const repack = 'Pack the atlas with rectangles, not polygons.'
  if (descriptor.upsideDown?.length) {
    note(
      'frames-upside-down',
      'warning',
      `Frames turned by 180° were left out: ${someOf(descriptor.upsideDown)}.`,
      repack,
    )
  }
  if (descriptor.polygons) {
    const message = 'Sprites were packed as polygons but are drawn as rectangles, which may show parts of neighbours.'
    note('polygon-packing', 'warning', message, repack)
  }
  return { frames, findings }
}

/**
 * True if one size is a whole multiple of the other. Any other difference may be padding to a power of two, which moves
 * no frame.
 */
function isRescaled(declared: Size, real: Size): boolean {
  const [small, large] = declared.width < real.width ? [declared, real] : [real, declared]
  const factor = Math.round(large.width / small.width)
  const fits = (side: keyof Size): boolean => Math.abs(large[side] / factor - small[side]) < 1
  return factor > 1 && fits('width') && fits('height')
}

/** Rounds what editors leave fractional. Art may pass the edge of its source, as a baked shadow does. */
function onWholeTexels(frame: Frame): Frame {
  // Adding 0 turns the -0 of a negated or rounded offset into 0.
  const whole = (value: number): number => Math.round(value) + 0
  const [x, y] = [whole(frame.rect.x), whole(frame.rect.y)]
  const [right, bottom] = [whole(frame.rect.x + frame.rect.width), whole(frame.rect.y + frame.rect.height)]
  const rect = { x, y, width: right - x, height: bottom - y }
  const art = uprightSize({ ...frame, rect })
  const lengthOf = (side: keyof Size): number => Math.max(0, whole(frame.sourceSize[side])) || art[side]
  return {
    ...frame,
    rect,
    sourceSize: { width: lengthOf('width'), height: lengthOf('height') },
    trim: { x: whole(frame.trim.x), y: whole(frame.trim.y) },
  }
}
