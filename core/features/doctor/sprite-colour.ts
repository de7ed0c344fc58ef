/** Colour under zero alpha: unseen in a paint program, but a shader or a filter can bring it out. */
import { boxOf } from '../../base/box.ts'
import type { Atlas } from '../../scene/atlas.ts'

/**
 * The thresholds for a glow and a fringe, in 8-bit levels. Less is hard to see under a half-opaque shadow, or when
 * filtering mixes it half and half with the art.
 */
const GLOW = 16
const FRINGE = 64
/** A fringe is reported only if more than this share of the edge has it. */
const MIN_EDGE_SHARE = 0.25

export interface HiddenColour {
  /** Some of it is not black, and so is added to the shadow by a shader that takes it for premultiplied. */
  glows: boolean
  /** Along the art's edge it is unlike the art, and so tints the edge if it is filtered with straight alpha. */
  fringes: boolean
}

export function hiddenColourOf(atlas: Atlas, index: number): HiddenColour {
  const { page, rect } = atlas.frames[index]
  const { image, premultiplied } = atlas.pages[page]
  const { data, width } = image
  const { left, top, right, bottom } = boxOf(rect)
  let [glows, edges, unlike] = [false, 0, 0]
  const compare = (clear: number, other: number): void => {
    if (data[other + 3] === 0) return
    edges++
    if ([0, 1, 2].some((k) => Math.abs(data[clear + k] - data[other + k]) > FRINGE)) unlike++
  }
  for (let y = top; y < bottom; y++) {
    for (let x = left, at = (y * width + left) * 4; x < right; x++, at += 4) {
      if (data[at + 3] > 0) continue
      glows ||= Math.max(data[at], data[at + 1], data[at + 2]) > GLOW
      if (x > left) compare(at, at - 4)
      if (x + 1 < right) compare(at, at + 4)
      if (y > top) compare(at, at - width * 4)
      if (y + 1 < bottom) compare(at, at + width * 4)
    }
  }
  return { glows, fringes: !premultiplied && unlike > MIN_EDGE_SHARE * edges }
}
