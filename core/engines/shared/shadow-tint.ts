/** A shadow's colour for an engine that may blend in another space than the preview did. */
import { linearFromSrgb, srgbFromLinear, workingColor, type ColorSpace, type Rgb } from '../../base/color.ts'

export interface Ink {
  /** `#rrggbb`. */
  color: string
  opacity: number
  /** The space that it was tuned in, and the colour that it was seen on. */
  space: ColorSpace
  ground: string
}

/** The ground of a 3D scene has no one colour, so opacity is matched on this. */
export const MIDDLE_GREY = '#808080'

function luma(hex: string): number {
  const [red, green, blue] = workingColor(hex, 'gamma')
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/** The opacity that makes the full shadow on that ground as dark as it was previewed. */
export function opacityIn(space: ColorSpace, ink: Ink): number {
  const [from, to] = [luma(ink.ground), luma(ink.color)]
  if (space === ink.space || Math.abs(from - to) < 1e-3) return ink.opacity
  const [fromLinear, toLinear] = [linearFromSrgb(from), linearFromSrgb(to)]
  return space === 'linear'
    ? (linearFromSrgb(from + (to - from) * ink.opacity) - fromLinear) / (toLinear - fromLinear)
    : (srgbFromLinear(fromLinear + (toLinear - fromLinear) * ink.opacity) - from) / (to - from)
}

/** For a shader that blends in `space`. Colour pickers hold `gamma` values, which the engine then converts. */
export function rgbaOf(ink: Ink, space: ColorSpace, heldIn: ColorSpace = space): [...Rgb, number] {
  return [...workingColor(ink.color, heldIn), opacityIn(space, ink)]
}

export function spaceNotes(ink: Ink, space: ColorSpace, where: string): string[] {
  if (space === ink.space) return []
  return [
    `${where} blends in ${space} colour, and the preview in ${ink.space}. Opacity ${ink.opacity} becomes ` +
      `${opacityIn(space, ink).toFixed(3)} there, to be as dark on ${ink.ground}; soft edges differ a little. ` +
      `Set colorSpace=${space} to preview it exactly.`,
  ]
}
