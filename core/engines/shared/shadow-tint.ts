/** A shadow's colour for an engine that may blend in another space than the preview did. */
import {
  linearFromSrgb,
  luminanceOf,
  srgbFromLinear,
  workingColor,
  type ColorSpace,
  type Rgb,
} from '../../base/color.ts'

export interface ShadowTint {
  /** `#rrggbb`. */
  color: string
  opacity: number
  /** The colour space that the shadow was tuned in, and the `#rrggbb` colour that it was previewed on. */
  space: ColorSpace
  ground: string
}

/** The ground of a 3D scene has no one colour, so opacity is matched on this. */
export const MIDDLE_GREY = '#808080'

/** The opacity that makes the full shadow on that ground as dark as it was previewed. */
export function opacityIn(space: ColorSpace, shadowTint: ShadowTint): number {
  const [from, to] = [shadowTint.ground, shadowTint.color].map((hex) => luminanceOf(workingColor(hex, 'gamma')))
  if (space === shadowTint.space || Math.abs(from - to) < 1e-3) return shadowTint.opacity
  const [fromLinear, toLinear] = [linearFromSrgb(from), linearFromSrgb(to)]
  return space === 'linear'
    ? (linearFromSrgb(from + (to - from) * shadowTint.opacity) - fromLinear) / (toLinear - fromLinear)
    : (srgbFromLinear(fromLinear + (toLinear - fromLinear) * shadowTint.opacity) - from) / (to - from)
}

/**
 * The colour and opacity for a shader that blends in `space`. `heldIn` is the encoding of the RGB values: `gamma` for a
 * colour picker, whose value the engine converts itself.
 */
export function rgbaOf(shadowTint: ShadowTint, space: ColorSpace, heldIn: ColorSpace = space): [...Rgb, number] {
  return [...workingColor(shadowTint.color, heldIn), opacityIn(space, shadowTint)]
}

export function spaceNotes(shadowTint: ShadowTint, space: ColorSpace, where: string): string[] {
  if (space === shadowTint.space) return []
  return [
    `${where} blends in ${space} colour, and the preview in ${shadowTint.space}. Opacity ${shadowTint.opacity} becomes ` +
      `${opacityIn(space, shadowTint).toFixed(3)} there, to be as dark on ${shadowTint.ground}; soft edges differ a little. ` +
      `Set colorSpace=${space} to preview it exactly.`,
  ]
}
