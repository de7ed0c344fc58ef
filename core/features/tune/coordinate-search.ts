/**
 * Coordinate search of one space for the best looks score within the budget. At each place, which is one value on every
 * axis, it takes the best step of the quality ladder that fits. It then changes one axis at a time while the score
 * improves.
 *
 * It tries few points, since each new filter or cascade count compiles shaders and each new mask size needs a bake.
 */
import type { Patch } from '../../base/finding.ts'
import { LOOKS_TIE } from '../../run/looks-score.ts'
import type { TechniqueSpace } from './choice.ts'
import { choiceAt, isValid, type SearchPoint, type TrialTable } from './trial-table.ts'

/**
 * The smallest gain in score that is worth a move. Summed over all the axes, the gains passed up come to about
 * `LOOKS_TIE`.
 */
const MIN_GAIN = LOOKS_TIE / 5

/** The best step of the ladder at one place on the axes. */
export interface LocalBest extends SearchPoint {
  /**
   * Its looks score. Where no step fits, it is the smallest load, negated, so that being less over budget ranks higher.
   */
  fitness: number
  /** A higher step fits but looks no better, as when a larger map is sharper than the softness that was asked for. */
  peaked?: boolean
  /** The budget is what keeps it from a higher step that might look better. */
  budgetLimited: boolean
}

/**
 * The highest step that fits, up to `maxStep`. A cost that is too uncertain to decide the fit is counted only if the
 * step's score beats `toBeat`.
 */
async function highestFittingStep(
  trials: TrialTable,
  from: SearchPoint,
  maxStep: number,
  toBeat: number,
): Promise<LocalBest> {
  const { space, place } = from
  let { step } = from
  // A fault at one step says nothing of the next: a mask may be too coarse, or a map too large for the phone.
  for (; step < maxStep; step++) {
    const entry = await trials.entryAt({ space, place, step })
    if (isValid(entry) && !trials.mayFit(entry)) break
  }
  let leastOver = { step: 0, load: Infinity }
  while (step >= 0) {
    const entry = await trials.entryAt({ space, place, step })
    if (trials.mayFit(entry)) {
      const fitness = await trials.score(entry)
      if (fitness > toBeat && !trials.surelyFits(entry)) await trials.count(entry)
      if (trials.mayFit(entry)) return { space, place, step, fitness, budgetLimited: step < maxStep }
    } else {
      if (isValid(entry) && trials.load(entry) < leastOver.load) leastOver = { step, load: trials.load(entry) }
      step--
    }
  }
  return { space, place, step: leastOver.step, fitness: -leastOver.load, budgetLimited: true }
}

/** Hill-climbs along the ladder: down while the score improves, or else up. */
async function climbLadder(trials: TrialTable, from: LocalBest, toBeat: number): Promise<LocalBest> {
  let best = from
  for (const direction of from.fitness > 0 ? [-1, 1] : []) {
    for (let step = from.step + direction; step in from.space.ladder; step += direction) {
      const entry = await trials.entryAt({ ...from, step })
      if (!trials.mayFit(entry)) break
      const fitness = await trials.score(entry)
      if (fitness > Math.max(toBeat, best.fitness + MIN_GAIN) && !trials.surelyFits(entry)) await trials.count(entry)
      if (!trials.mayFit(entry)) break
      if (fitness <= best.fitness + MIN_GAIN) {
        const isLevel = fitness > best.fitness - LOOKS_TIE
        best = {
          ...best,
          peaked: best.peaked || direction > 0,
          budgetLimited: best.budgetLimited && direction < 0 && !isLevel,
        }
        break
      }
      best = {
        ...best,
        step,
        fitness,
        peaked: direction < 0,
        budgetLimited: direction > 0 && step + 1 in from.space.ladder,
      }
    }
    if (best.step !== from.step) break
  }
  return best
}

async function evaluatePlace(
  trials: TrialTable,
  best: LocalBest,
  place: number[],
  minFitness: number,
): Promise<LocalBest> {
  const toBeat = Math.max(minFitness, best.fitness) + MIN_GAIN
  const rival = await highestFittingStep(
    trials,
    { ...best, place },
    best.peaked ? best.step : best.space.ladder.length - 1,
    toBeat,
  )
  // A rival that reached a higher step may have passed the peak of its score.
  return best.peaked || rival.step > best.step || rival.fitness > toBeat ? climbLadder(trials, rival, toBeat) : rival
}

/**
 * A line search along one axis. An ordered axis is stepped upward and, if that gains nothing, downward, each way until
 * the score stops improving. On any other axis every value is tried. No frame is counted unless its score beats
 * `minFitness`.
 */
async function lineSearch(
  trials: TrialTable,
  start: LocalBest,
  axis: number,
  onMove: () => void,
  minFitness = -Infinity,
): Promise<LocalBest> {
  const { axes, orderedPaths = [], paired, lastResort } = start.space
  const patches = axes[axis]
  const path = orderedPaths.find((each) => each in patches[0])
  const values = [...patches.keys()]
  const partner = paired && path === paired[0] ? axes.findIndex(([patch]) => paired[1] in patch) : -1
  let best = start
  const move = async (value: number, minGain = MIN_GAIN): Promise<number> => {
    const place = best.place.map((index, i) => (i === axis ? value : index))
    let rival = await evaluatePlace(trials, best, place, minFitness)
    if (partner >= 0 && (best.budgetLimited || best.peaked))
      rival = await lineSearch(trials, rival, partner, () => {}, best.fitness)
    onMove()
    // A fault says nothing of the next value.
    const gain = rival.fitness === -Infinity ? NaN : rival.fitness - best.fitness
    // A move that looks the same and only saves cost keeps the flags of the point that it came from.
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
  // Raising a value costs more, so it cannot help a point that is already over budget.
  const mayRise = start.fitness > 0 || start.fitness === -Infinity
  for (const value of mayRise ? values.slice(at + 1) : []) if ((await move(value)) < MIN_GAIN) break
  if (best !== start || (path === lastResort && !best.budgetLimited)) return best
  // It keeps going down while the score stays level, since that is cheaper and may make room for a higher step.
  const enough = path === lastResort ? MIN_GAIN : 0
  for (const value of values.slice(0, at).reverse()) if ((await move(value, enough)) < -MIN_GAIN) break
  return best
}

/**
 * The starting point: it copies the settings of `other` where this space has them, and takes the first value elsewhere.
 */
function startingPoint(space: TechniqueSpace, other?: SearchPoint): SearchPoint {
  const like = other ? choiceAt(other).patch : {}
  const indexIn = (patches: Patch[]): number =>
    Math.max(
      0,
      patches.findIndex((patch) => Object.entries(patch).every(([path, value]) => like[path] === value)),
    )
  return { space, place: space.axes.map(indexIn), step: indexIn(space.ladder) }
}

/** `sibling` is the best so far of the same technique's other spaces, which come best-looking first. */
export async function coordinateSearch(
  trials: TrialTable,
  space: TechniqueSpace,
  sibling: LocalBest | undefined,
  onMove: () => void,
): Promise<LocalBest> {
  const { axes, ladder } = space
  const top = ladder.length - 1
  let best = await highestFittingStep(trials, startingPoint(space, sibling), top, -Infinity)
  // Later spaces are cheaper but look worse, so one is dropped if it starts clearly behind a sibling that the budget
  // does not limit.
  if (sibling && !sibling.budgetLimited && best.fitness > 0 && best.fitness < sibling.fitness - 2 * LOOKS_TIE)
    return best
  best = await climbLadder(trials, best, -Infinity)
  // Cycles through the axes until every one has been tried since the last clear gain.
  for (let axis = 0, tried = 0; tried < axes.length; axis = (axis + 1) % axes.length) {
    const before = best.fitness
    best = await lineSearch(trials, best, axis, onMove)
    tried = best.fitness > before + LOOKS_TIE ? 1 : tried + 1
  }
  // Scores the lower steps in case a cheaper one ties, and one more step on each side for the Pareto frontier.
  const scoreAt = async (point: SearchPoint, step: number): Promise<number> => {
    const entry = await trials.entryAt({ ...point, step })
    return isValid(entry) ? trials.score(entry) : 0
  }
  const cheapest = trials.pick((each) => each === space) ?? best
  for (let { step } = cheapest; step >= 0; step--) if ((await scoreAt(cheapest, step)) < best.fitness - LOOKS_TIE) break
  if (best.fitness <= 0) await scoreAt(best, best.step)
  else if (best.step < top) await scoreAt(best, best.step + 1)
  return best
}
