export type ColorSpace = 'gamma' | 'linear'
export type Rgb = [number, number, number]

/** The sRGB transfer function (IEC 61966-2-1), on values from 0 to 1. */
export function linearFromSrgb(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4
}

export function srgbFromLinear(value: number): number {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055
}

/** A `#rrggbb` colour as the values that shaders and blending work on in that colour space. */
export function workingColor(hex: string, space: ColorSpace): Rgb {
  const channel = (start: number): number => {
    const stored = parseInt(hex.slice(start, start + 2), 16) / 255
    return space === 'linear' ? linearFromSrgb(stored) : stored
  }
  return [channel(1), channel(3), channel(5)]
}

/** The reverse of `workingColor`. */
export function hexOf(color: Rgb, space: ColorSpace): string {
  const encoded = color.map((value) => Math.min(1, space === 'linear' ? srgbFromLinear(value) : value))
  return `#${encoded
    .map((value) =>
      Math.round(255 * value)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`
}

/** Uses Rec. 709's weights. The result is luminance for linear values, and luma for sRGB-encoded ones. */
export function luminanceOf([red, green, blue]: Rgb): number {
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue
}
