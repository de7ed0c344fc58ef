/** Colour under zero alpha: unseen in a paint program, but a shader or a filter can bring it out. */
import { boxOf } from '../../base/box.ts'
import type { Image } from '../../base/image.ts'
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

/** As the engine has the texture, if its import settings are known. */
export function hiddenColourOf(atlas: Atlas, index: number): HiddenColour {
  const { page, rect } = atlas.frames[index]
  const { image, premultiplied, imported } = atlas.pages[page]
  const { data, width } = image
  const onImport = imported?.alpha ?? 'straight'
  if (onImport === 'premultiplied') return { glows: false, fringes: false }
  const { left, top, right, bottom } = boxOf(rect)
  let [glows, edges, unlike] = [false, 0, 0]
  const isLit = (at: number): boolean => Math.max(data[at], data[at + 1], data[at + 2]) > GLOW
  const compare = (clear: number, other: number): void => {
    if (data[other + 3] === 0) return
    edges++
    glows ||= onImport === 'bled' && isLit(other)
    if ([0, 1, 2].some((k) => Math.abs(data[clear + k] - data[other + k]) > FRINGE)) unlike++
  }
  for (let y = top; y < bottom; y++) {
    for (let x = left, at = (y * width + left) * 4; x < right; x++, at += 4) {
      if (data[at + 3] > 0) continue
      glows ||= isLit(at)
      if (x > left) compare(at, at - 4)
      if (x + 1 < right) compare(at, at + 4)
      if (y > top) compare(at, at - width * 4)
      if (y + 1 < bottom) compare(at, at + width * 4)
    }
  }
  return { glows, fringes: !premultiplied && onImport === 'straight' && unlike > MIN_EDGE_SHARE * edges }
}

/** Fewer soft, bright texels than this say too little. */
const MIN_SOFT_TEXELS = 32

/** No colour is brighter than its alpha, and yet soft texels come near it, as dark outlines with straight alpha do not. */
export function looksPremultiplied({ data }: Image): boolean {
  let soft = 0
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3]
    const brightest = Math.max(data[at], data[at + 1], data[at + 2])
    if (brightest > alpha + 1) return false
    if (alpha > GLOW && alpha < 128 && 2 * brightest > alpha) soft++
  }
  return soft >= MIN_SOFT_TEXELS
}
