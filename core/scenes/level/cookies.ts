/** The built-in patterns that a light can project. Each repeats without a seam. */
import { generateImage } from '../../base/image.ts'
import type { Texture } from '../../frame/pass.ts'
import { imageTexture } from '../../frame/texture.ts'

export const COOKIES = ['window', 'blinds', 'leaves', 'star'] as const
export type Cookie = (typeof COOKIES)[number]

const SIDE = 128
const EDGE = 0.02
const TURN = 2 * Math.PI

/** How far a point lies inside the light, roughly in UVs. x and y run from -0.5 to 0.5. */
const INSIDE: Record<Cookie, (x: number, y: number) => number> = {
  window: (x, y) =>
    Math.min(Math.abs(x) - 0.018, Math.abs(Math.abs(y) - 0.11) - 0.014, 0.25 - Math.abs(x), 0.33 - Math.abs(y)),
  blinds: (_, y) => 0.03 * (Math.cos(6 * TURN * y) + 0.3),
  leaves: (x, y) =>
    0.025 *
    (Math.sin(TURN * (3 * x + y)) +
      Math.sin(TURN * (4 * y - 2 * x) + 1) +
      Math.sin(TURN * (5 * x + 4 * y) + 2) +
      0.7 * Math.sin(TURN * (7 * x - 6 * y))),
  star(x, y) {
    const fromPoint = Math.abs(((Math.atan2(x, -y) + TURN + TURN / 10) % (TURN / 5)) - TURN / 10)
    return 0.13 - Math.hypot(x, y) * Math.cos(fromPoint - TURN / 5)
  },
}

export function cookieTexture(name: Cookie): Texture {
  const size = { width: SIDE, height: SIDE }
  const texture = imageTexture({
    key: `cookie ${name}`,
    size,
    image: () =>
      generateImage(SIDE, (u, v) => {
        const light = 0.5 + INSIDE[name](u - 0.5, v - 0.5) / EDGE
        return [light, light, light, 1]
      }),
    filter: 'bilinear',
    srgb: false,
    storage: { ...size, format: 'rgba8', hasAlpha: false, mipmaps: false },
  })
  return { ...texture, wrap: ['repeat', 'repeat'] }
}
