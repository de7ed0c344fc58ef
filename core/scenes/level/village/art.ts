/** The village's textures. */
import { vec3 } from 'gl-matrix'
import { generateImage, type Image } from '../../../base/image.ts'
import { seededRandom } from '../../../base/random.ts'

const SIDE = 256
const STONES = 8

/** Rounded cobbles in staggered rows, which repeat. Gives a point's height from 0 to 1, and its stone's index. */
function cobbleAt(u: number, v: number): [height: number, stone: number] {
  const row = Math.floor(v * STONES)
  const along = u * STONES + (row % 2) * 0.5
  const [x, y] = [along - Math.floor(along), v * STONES - row].map((share) => Math.abs(2 * share - 1))
  const inset = Math.min(1, Math.max(0, (0.98 - (x ** 4 + y ** 4) ** 0.25) / 0.35))
  return [inset * (2 - inset), (row * STONES + (Math.floor(along) % STONES)) % STONES ** 2]
}

export function cobbleColors(): Image {
  const random = seededRandom(3)
  const stones = Array.from({ length: STONES ** 2 }, () => [0.92 + 0.12 * random(), 0.04 * random()])
  return generateImage(SIDE, (u, v) => {
    const [height, stone] = cobbleAt(u, v)
    const [tone, warmth] = stones[stone]
    const light = tone * (0.76 + 0.24 * Math.min(1, 2 * height))
    return [(0.7 + warmth) * light, 0.66 * light, (0.66 - warmth) * light, 1]
  })
}

/** Green is up the image, as in glTF. */
export function cobbleNormals(): Image {
  const [step, relief] = [1 / SIDE, 1.1]
  const heightAt = (u: number, v: number): number => relief * cobbleAt(u + 1, v + 1)[0]
  return generateImage(SIDE, (u, v) => {
    const slope = [heightAt(u - step, v) - heightAt(u + step, v), heightAt(u, v + step) - heightAt(u, v - step)]
    return [...[...vec3.normalize([0, 0, 0], [slope[0], slope[1], 1])].map((part) => 0.5 + 0.5 * part), 1]
  })
}

/** A round spray of pale leaves on a transparent background, for vertex colours to tint. */
export function leafSpray(): Image {
  const random = seededRandom(5)
  const leaves = Array.from({ length: 34 }, (_, i) => {
    const [distance, angle] = [0.39 * Math.sqrt((i + 0.5) / 34), i * 2.4]
    const heading = angle + random() - 0.5
    const [x, y] = [0.5 + distance * Math.cos(angle), 0.5 + distance * Math.sin(angle)]
    return { x, y, cos: Math.cos(heading), sin: Math.sin(heading), tone: 0.75 + 0.25 * random() }
  })
  return generateImage(SIDE, (u, v) => {
    const leaf = leaves.find(({ x, y, cos, sin }) => {
      const along = ((u - x) * cos + (v - y) * sin) / 0.095
      return Math.abs((v - y) * cos - (u - x) * sin) < 0.045 * (1 - along ** 2)
    })
    return leaf ? [leaf.tone, leaf.tone, leaf.tone, 1] : [0, 0, 0, 0]
  })
}
