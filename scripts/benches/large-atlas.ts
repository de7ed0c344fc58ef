/** An atlas of any size, packed two texels apart as a packer leaves it: shaded stones with soft edges. */
import { encode } from 'fast-png'
import { blankImage } from '../../core/base/image.ts'
import { seededRandom } from '../../core/base/random.ts'

const GAP_TEXELS = 2

/** The descriptor is TexturePacker's, and names the page `imageName`. */
export function largeAtlas(side: number, count: number, imageName: string): { png: Uint8Array; descriptor: string } {
  const page = blankImage({ width: side, height: side })
  const random = seededRandom(count)
  const columns = Math.ceil(Math.sqrt(count))
  const cell = Math.floor(side / columns)
  const frames = Array.from({ length: count }, (_, i) => {
    const [w, h] = [random(), random()].map((share) => Math.round((cell - GAP_TEXELS) * (0.75 + 0.25 * share)))
    const [x, y] = [(i % columns) * cell, Math.floor(i / columns) * cell]
    const [red, green, blue] = [random(), random(), random()].map((share) => 80 + 175 * share)
    for (let row = 0; row < h; row++) {
      for (let column = 0, at = 4 * ((y + row) * side + x); column < w; column++, at += 4) {
        const fromMiddle = Math.sqrt(((2 * column + 1) / w - 1) ** 2 + ((2 * row + 1) / h - 1) ** 2)
        if (fromMiddle >= 1) continue
        const light = 1 - 0.6 * fromMiddle
        page.data[at] = red * light
        page.data[at + 1] = green * light
        page.data[at + 2] = blue * light
        page.data[at + 3] = Math.min(255, (1 - fromMiddle) * 100 * w)
      }
    }
    return [`stone-${i}`, { frame: { x, y, w, h } }] as const
  })
  const meta = { image: imageName, size: { w: side, h: side } }
  return {
    png: encode(page, { zlib: { level: 1 } }),
    descriptor: JSON.stringify({ frames: Object.fromEntries(frames), meta }),
  }
}
