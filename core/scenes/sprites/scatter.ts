/** Where the sprites are at a moment. */
import { recentCache } from '../../base/cache.ts'
import { seededRandom } from '../../base/random.ts'
import type { Vec2 } from '../../base/vectors.ts'
import type { Atlas } from '../../scene/atlas.ts'
import { UNSTRETCHED, type Sprite } from '../../scene/sprite-scene.ts'
import type { SpriteParams } from './params.ts'

const TURN = 2 * Math.PI
/**
 * The base of the R2 low-discrepancy sequence (Roberts, 2018). It fills a rectangle evenly at any count, so sprites
 * keep about the same places when more are added.
 */
const PLASTIC = 1.324717957244746
const PILE_SHARE = 0.1

interface Anchor {
  /** From 0 to 1 across the field. */
  place: Vec2
  phases: number[]
}

const anchors = recentCache<Anchor[]>(2)

function anchorsOf(count: number, seed: number): Anchor[] {
  return anchors(`${count} ${seed}`, () => {
    const random = seededRandom(seed)
    const start = [random(), random()]
    // Enough to hide the sequence's lattice.
    const jitter = 0.6 / Math.sqrt(count)
    return Array.from({ length: count }, (_, i) => ({
      place: [0, 1].map((axis) => (start[axis] + i / PLASTIC ** (axis + 1) + jitter * random()) % 1) as Vec2,
      phases: Array.from({ length: 5 }, () => random() * TURN),
    }))
  })
}

/** Picks `count` frames by shuffling the list again and again, so that each is used equally often. */
function shuffledFrames(frames: number[], count: number, seed: number): number[] {
  const random = seededRandom(seed + 1)
  const deck = [...frames]
  return Array.from({ length: count }, (_, i) => {
    const top = i % deck.length
    const pick = top + Math.floor(random() * (deck.length - top))
    ;[deck[top], deck[pick]] = [deck[pick], deck[top]]
    return deck[top]
  })
}

export function scatterScale(atlas: Atlas, frames: number[], sizePx: number | null): number {
  if (sizePx === null) return 1
  const area = frames.reduce((sum, i) => sum + atlas.frames[i].sourceSize.width * atlas.frames[i].sourceSize.height, 0)
  return sizePx / Math.sqrt(area / frames.length)
}

/** On whole pixels, so that it is drawn exactly. */
export function centeredSprite(atlas: Atlas, frame: number, [width, height]: Vec2): Sprite {
  const size = atlas.frames[frame].sourceSize
  const middle = (screen: number, side: number): number => Math.floor((screen - side) / 2) + side / 2
  return {
    frame,
    centerPx: [middle(width, size.width), middle(height, size.height)],
    scale: 1,
    stretch: UNSTRETCHED,
    radians: 0,
    flipped: false,
    alpha: 1,
    casts: true,
  }
}

export function scatterSprites(atlas: Atlas, frames: number[], params: SpriteParams, seconds: number): Sprite[] {
  const { count, seed, screen, scatter, motion } = params
  const sizePx = scatter.size ?? 1 / scatterScale(atlas, frames, 1)
  const spread = 1 - (1 - PILE_SHARE) * scatter.overlap
  const field = screen.map((side) => Math.max(side - sizePx, side / 2) * spread)
  const driftPx = motion.move ? 0.25 * sizePx : 0
  const scale = scatter.scale ?? scatterScale(atlas, frames, scatter.size)
  const shuffled = shuffledFrames(frames, count, seed)
  const sprites = anchorsOf(count, seed).map(({ place, phases }, i): Sprite => {
    const wave = (which: number, hertz: number): number => Math.sin(phases[which] + seconds * hertz * TURN)
    const along = (axis: number, hertz: number): number =>
      screen[axis] / 2 + (place[axis] - 0.5) * field[axis] + driftPx * (wave(axis, hertz) - Math.sin(phases[axis]))
    return {
      frame: shuffled[i],
      centerPx: [along(0, 0.11), along(1, 0.14)],
      scale,
      stretch: UNSTRETCHED,
      radians: (motion.turn / 360) * TURN * wave(2, 0.1),
      flipped: motion.flip && wave(3, 0.15) > 0,
      alpha: 1 - motion.fade * (0.5 + 0.5 * wave(4, 0.2)),
      casts: true,
    }
  })
  // Sorted by atlas page, as a game orders its layers. Mixed pages would break batching for every technique alike.
  return sprites.sort((a, b) => atlas.frames[a.frame].page - atlas.frames[b.frame].page)
}
