/**
 * A local search of one space. It takes the best step of the ladder that fits, and moves along one axis at a time while
 * that looks better. A new filter or cascade count compiles new shaders and a new mask is baked, so it tries few.
 */
import type { Patch } from '../../base/finding.ts'
import { LOOKS_TIE } from '../../run/looks-score.ts'
import type { TechniqueSpace } from './choice.ts'
import { choiceAt, isValid, type SearchPoint, type TrialTable } from './trial-table.ts'

/** A smaller gain is no reason to move. All the axes together can lose about one tie to this. */
const MIN_GAIN = LOOKS_TIE / 5

/** The best that one place offers. */
export interface LocalBest extends SearchPoint {
  /** Its looks. Where nothing at the place fits, it is below zero by the least load. */
  fitness: number
  /** A higher step fits but looks worse, as a map does that is sharper than the shadow that was asked for. */
  peaked?: boolean
  /** The limits cost it looks. */
  budgetLimited: boolean
}

/** The highest step that fits, up to `most`. A doubtful cost is counted only if its picture beats `toBeat`. */
async function highest(trials: TrialTable, from: SearchPoint, most: number, toBeat: number): Promise<LocalBest> {
  const { space, place } = from
  let { step } = from
  // A fault at one step says nothing of the next: a mask may be too coarse, or a map too large for the phone.
  for (; step < most; step++) {
    const entry = await trials.entryAt({ space, place, step })
    if (isValid(entry) && !trials.mayFit(entry)) break
  }
  let least = { step: 0, load: Infinity }
  while (step >= 0) {
    const entry = await trials.entryAt({ space, place, step })
    if (trials.mayFit(entry)) {
      const fitness = await trials.score(entry)
      if (fitness > toBeat && !trials.surelyFits(entry)) await trials.count(entry)
      if (trials.mayFit(entry)) return { space, place, step, fitness, budgetLimited: step < most }
    } else {
      if (isValid(entry) && trials.load(entry) < least.load) least = { step, load: trials.load(entry) }
      step--
    }
  }
  return { space, place, step: least.step, fitness: -least.load, budgetLimited: true }
}

/** Down the ladder while that looks better, or else up. */
async function settled(trials: TrialTable, from: LocalBest, toBeat: number): Promise<LocalBest> {
  let best = from
  for (const way of from.fitness > 0 ? [-1, 1] : []) {
    for (let step = from.step + way; step in from.space.ladder; step += way) {
      const entry = await trials.entryAt({ ...from, step })
      if (!trials.mayFit(entry)) break
      const fitness = await trials.score(entry)
      if (fitness > Math.max(toBeat, best.fitness + MIN_GAIN) && !trials.surelyFits(entry)) await trials.count(entry)
      if (!trials.mayFit(entry)) break
      if (fitness <= best.fitness + MIN_GAIN) {
        const isLevel = fitness > best.fitness - LOOKS_TIE
        best = { ...best, peaked: best.peaked || way > 0, budgetLimited: best.budgetLimited && way < 0 && !isLevel }
        break
      }
      best = { ...best, step, fitness, peaked: way < 0, budgetLimited: way > 0 && step + 1 in from.space.ladder }
    }
    if (best.step !== from.step) break
  }
  return best
}

async function rivalAt(trials: TrialTable, best: LocalBest, place: number[], bar: number): Promise<LocalBest> {
  const toBeat = Math.max(bar, best.fitness) + MIN_GAIN
  const rival = await highest(
    trials,
    { ...best, place },
    best.peaked ? best.step : best.space.ladder.length - 1,
    toBeat,
  )
  // One that rose higher may have passed its peak.
  return best.peaked || rival.step > best.step || rival.fitness > toBeat ? settled(trials, rival, toBeat) : rival
}

/**
 * A graded axis is walked up and, unless that gains, down, each way until it stops paying. Any other is tried whole.
 * Nothing is counted that does not beat `bar`.
 */
async function bestAlong(
  trials: TrialTable,
  start: LocalBest,
  axis: number,
  onMove: () => void,
  bar = -Infinity,
): Promise<LocalBest> {
  const { axes, graded = [], paired, lastResort } = start.space
  const patches = axes[axis]
  const path = graded.find((each) => each in patches[0])
  const values = [...patches.keys()]
  const partner = paired && path === paired[0] ? axes.findIndex(([patch]) => paired[1] in patch) : -1
  let best = start
  const move = async (value: number, minGain = MIN_GAIN): Promise<number> => {
    const place = best.place.map((index, i) => (i === axis ? value : index))
    let rival = await rivalAt(trials, best, place, bar)
    if (partner >= 0 && (best.budgetLimited || best.peaked))
      rival = await bestAlong(trials, rival, partner, () => {}, best.fitness)
    onMove()
    // A fault says nothing of the next value.
    const gain = rival.fitness === -Infinity ? NaN : rival.fitness - best.fitness
    // What looks the same for less is no more cramped.
    if (gain >= minGain)
      best = gain < MIN_GAIN ? { ...rival, budgetLimited: best.budgetLimited, peaked: best.peaked } : rival
    return gain
  }
  if (path === undefined) {
    for (const value of values) if (value !== start.place[axis]) await move(value)
    return best
  }
  values.sort((a, b) => Number(patches[a][path]) - Number(patches[b][path]))
  const at = values.indexOf(start.place[axis])
  // More of anything will not bring within the limits what is over them already.
  const mayRise = start.fitness > 0 || start.fitness === -Infinity
  for (const value of mayRise ? values.slice(at + 1) : []) if ((await move(value)) < MIN_GAIN) break
  if (best !== start || (path === lastResort && !best.budgetLimited)) return best
  // On level ground it goes on down, since that is cheaper and may make room for a higher step.
  const enough = path === lastResort ? MIN_GAIN : 0
  for (const value of values.slice(0, at).reverse()) if ((await move(value, enough)) < -MIN_GAIN) break
  return best
}

/** The spot that has most of the settings of another space's, or else the first. */
function spotLike(space: TechniqueSpace, other?: SearchPoint): SearchPoint {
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
  trials: TrialTable,
  space: TechniqueSpace,
  sibling: LocalBest | undefined,
  onMove: () => void,
): Promise<LocalBest> {
  const { axes, ladder } = space
  const top = ladder.length - 1
  let best = await highest(trials, spotLike(space, sibling), top, -Infinity)
  // Being cheaper is of no use where the limits cost the dearer nothing.
  if (sibling && !sibling.budgetLimited && best.fitness > 0 && best.fitness < sibling.fitness - 2 * LOOKS_TIE)
    return best
  best = await settled(trials, best, -Infinity)
  // Round and round the axes, until all have been tried since the last clear gain.
  for (let axis = 0, tried = 0; tried < axes.length; axis = (axis + 1) % axes.length) {
    const before = best.fitness
    best = await bestAlong(trials, best, axis, onMove)
    tried = best.fitness > before + LOOKS_TIE ? 1 : tried + 1
  }
  // Downward for a tie that is cheaper, and one step to each side for the frontier.
  const scoreAt = async (spot: SearchPoint, step: number): Promise<number> => {
    const entry = await trials.entryAt({ ...spot, step })
    return isValid(entry) ? trials.score(entry) : 0
  }
  const cheapest = trials.pick((each) => each === space) ?? best
  for (let { step } = cheapest; step >= 0; step--) if ((await scoreAt(cheapest, step)) < best.fitness - LOOKS_TIE) break
  if (best.fitness <= 0) await scoreAt(best, best.step)
  else if (best.step < top) await scoreAt(best, best.step + 1)
  return best
}
