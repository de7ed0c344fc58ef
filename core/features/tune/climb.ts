/**
 * A local search of one space. It takes the best step of the ladder that fits, and moves along one axis at a time while
 * that looks better. A new filter or cascade count compiles new shaders and a new mask is baked, so it tries few.
 */
import { LOOKS_TIE } from '../../run/looks-score.ts'
import type { Patch, Space } from './choice.ts'
import { choiceAt, isSound, type Ledger, type Spot } from './trial-table.ts'

/** A smaller gain is no reason to move. All the axes together can lose about one tie to this. */
const LEAST_GAIN = LOOKS_TIE / 5

/** The best that one place offers. */
export interface Foothold extends Spot {
  /** Its looks. Where nothing at the place fits, it is below zero by the least load. */
  merit: number
  /** A higher step fits but looks worse, as a map does that is sharper than the shadow that was asked for. */
  peaked?: boolean
  /** The limits cost it looks. */
  cramped: boolean
}

/** The highest step that fits, up to `most`. A doubtful cost is counted only if its picture beats `toBeat`. */
async function highest(ledger: Ledger, from: Spot, most: number, toBeat: number): Promise<Foothold> {
  const { space, place } = from
  let { step } = from
  // A fault at one step says nothing of the next: a mask may be too coarse, or a map too large for the phone.
  for (; step < most; step++) {
    const entry = await ledger.entryAt({ space, place, step })
    if (isSound(entry) && !ledger.mayFit(entry)) break
  }
  let least = { step: 0, load: Infinity }
  while (step >= 0) {
    const entry = await ledger.entryAt({ space, place, step })
    if (ledger.mayFit(entry)) {
      const merit = await ledger.score(entry)
      if (merit > toBeat && !ledger.surelyFits(entry)) await ledger.count(entry)
      if (ledger.mayFit(entry)) return { space, place, step, merit, cramped: step < most }
    } else {
      if (isSound(entry) && ledger.load(entry) < least.load) least = { step, load: ledger.load(entry) }
      step--
    }
  }
  return { space, place, step: least.step, merit: -least.load, cramped: true }
}

/** Down the ladder while that looks better, or else up. */
async function settled(ledger: Ledger, from: Foothold, toBeat: number): Promise<Foothold> {
  let best = from
  for (const way of from.merit > 0 ? [-1, 1] : []) {
    for (let step = from.step + way; step in from.space.ladder; step += way) {
      const entry = await ledger.entryAt({ ...from, step })
      if (!ledger.mayFit(entry)) break
      const merit = await ledger.score(entry)
      if (merit > Math.max(toBeat, best.merit + LEAST_GAIN) && !ledger.surelyFits(entry)) await ledger.count(entry)
      if (!ledger.mayFit(entry)) break
      if (merit <= best.merit + LEAST_GAIN) {
        const isLevel = merit > best.merit - LOOKS_TIE
        best = { ...best, peaked: best.peaked || way > 0, cramped: best.cramped && way < 0 && !isLevel }
        break
      }
      best = { ...best, step, merit, peaked: way < 0, cramped: way > 0 && step + 1 in from.space.ladder }
    }
    if (best.step !== from.step) break
  }
  return best
}

async function rivalAt(ledger: Ledger, best: Foothold, place: number[], bar: number): Promise<Foothold> {
  const toBeat = Math.max(bar, best.merit) + LEAST_GAIN
  const rival = await highest(
    ledger,
    { ...best, place },
    best.peaked ? best.step : best.space.ladder.length - 1,
    toBeat,
  )
  // One that rose higher may have passed its peak.
  return best.peaked || rival.step > best.step || rival.merit > toBeat ? settled(ledger, rival, toBeat) : rival
}

/**
 * A graded axis is walked up and, unless that gains, down, each way until it stops paying. Any other is tried whole.
 * Nothing is counted that does not beat `bar`.
 */
async function bestAlong(
  ledger: Ledger,
  start: Foothold,
  axis: number,
  onMove: () => void,
  bar = -Infinity,
): Promise<Foothold> {
  const { axes, graded = [], paired, lastResort } = start.space
  const patches = axes[axis]
  const path = graded.find((each) => each in patches[0])
  const values = [...patches.keys()]
  const partner = paired && path === paired[0] ? axes.findIndex(([patch]) => paired[1] in patch) : -1
  let best = start
  const move = async (value: number, leastGain = LEAST_GAIN): Promise<number> => {
    const place = best.place.map((index, i) => (i === axis ? value : index))
    let rival = await rivalAt(ledger, best, place, bar)
    if (partner >= 0 && (best.cramped || best.peaked))
      rival = await bestAlong(ledger, rival, partner, () => {}, best.merit)
    onMove()
    // A fault says nothing of the next value.
    const gain = rival.merit === -Infinity ? NaN : rival.merit - best.merit
    // What looks the same for less is no more cramped.
    if (gain >= leastGain) best = gain < LEAST_GAIN ? { ...rival, cramped: best.cramped, peaked: best.peaked } : rival
    return gain
  }
  if (path === undefined) {
    for (const value of values) if (value !== start.place[axis]) await move(value)
    return best
  }
  values.sort((a, b) => Number(patches[a][path]) - Number(patches[b][path]))
  const at = values.indexOf(start.place[axis])
  // More of anything will not bring within the limits what is over them already.
  const mayRise = start.merit > 0 || start.merit === -Infinity
  for (const value of mayRise ? values.slice(at + 1) : []) if ((await move(value)) < LEAST_GAIN) break
  if (best !== start || (path === lastResort && !best.cramped)) return best
  // On level ground it goes on down, since that is cheaper and may make room for a higher step.
  const enough = path === lastResort ? LEAST_GAIN : 0
  for (const value of values.slice(0, at).reverse()) if ((await move(value, enough)) < -LEAST_GAIN) break
  return best
}

/** The spot that has most of the settings of another space's, or else the first. */
function spotLike(space: Space, other?: Spot): Spot {
  const like = other ? choiceAt(other).patch : {}
  const indexIn = (patches: Patch[]): number =>
    Math.max(
      0,
      patches.findIndex((patch) => Object.entries(patch).every(([path, value]) => like[path] === value)),
    )
  return { space, place: space.axes.map(indexIn), step: indexIn(space.ladder) }
}

/** `sibling` is the best so far of the same technique's other spaces, which come best-looking first. */
export async function climb(
  ledger: Ledger,
  space: Space,
  sibling: Foothold | undefined,
  onMove: () => void,
): Promise<Foothold> {
  const { axes, ladder } = space
  const top = ladder.length - 1
  let best = await highest(ledger, spotLike(space, sibling), top, -Infinity)
  // Being cheaper is of no use where the limits cost the dearer nothing.
  if (sibling && !sibling.cramped && best.merit > 0 && best.merit < sibling.merit - 2 * LOOKS_TIE) return best
  best = await settled(ledger, best, -Infinity)
  // Round and round the axes, until all have been tried since the last clear gain.
  for (let axis = 0, tried = 0; tried < axes.length; axis = (axis + 1) % axes.length) {
    const before = best.merit
    best = await bestAlong(ledger, best, axis, onMove)
    tried = best.merit > before + LOOKS_TIE ? 1 : tried + 1
  }
  // Downward for a tie that is cheaper, and one step to each side for the frontier.
  const scoreAt = async (spot: Spot, step: number): Promise<number> => {
    const entry = await ledger.entryAt({ ...spot, step })
    return isSound(entry) ? ledger.score(entry) : 0
  }
  const cheapest = ledger.pick((each) => each === space) ?? best
  for (let { step } = cheapest; step >= 0; step--) if ((await scoreAt(cheapest, step)) < best.merit - LOOKS_TIE) break
  if (best.merit <= 0) await scoreAt(best, best.step)
  else if (best.step < top) await scoreAt(best, best.step + 1)
  return best
}
