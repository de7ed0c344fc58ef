/** Ranks a run's techniques for one phone and budget. */
import type { Estimate } from '../base/statistics.ts'
import { techniqueOf } from '../preset/scene-kinds.ts'
import type { Prediction, Result } from '../scene/result.ts'
import type { Scene } from '../scenes/scene.ts'
import type { Technique } from '../techniques/shared/technique.ts'
import { allowanceMs, extraMs, type Budget, type Fit, type Supported } from './budget.ts'
import { isOutsideBuild, titleOf } from './cases.ts'
import { formatLooks, LOOKS_TIE, POOR_LOOKS } from './looks-score.ts'
import type { Run } from './run.ts'

export interface VerdictRow {
  id: string
  prediction: Prediction
  fit: Fit
}

/** A result that draws a shadow, and that the phone supports. */
export interface RankedResult {
  result: Result
  technique: Technique<Scene>
  title: string
  prediction: Supported
  extra: Estimate
  fit: Fit
  /** Its score, or in a run without scores its technique's `usualLooks`. */
  looks: number
  /** What is wrong with its picture. */
  warning: string | undefined
}

export interface Ranking {
  /** Best first, whether or not they have a warning. */
  candidates: RankedResult[]
  /** Those with no warning. */
  recommendable: RankedResult[]
  /** The first of those, unless it is over budget. */
  best: RankedResult | undefined
  /**
   * Candidates left out because another does the same job better. `reason` continues a sentence that starts with the
   * title.
   */
  setAside: { candidate: RankedResult; reason: string }[]
}

/** How much of a predicted range is within the budget: all of it, its central value, only its low end, or none. */
const [SURE, LIKELY, UNLIKELY, OVER] = [0, 1, 2, 3]

function chanceOf({ fit, extra }: RankedResult, budget: Budget): number {
  if (fit !== 'tight') return fit === 'fits' ? SURE : OVER
  return extra.value <= allowanceMs(budget) ? LIKELY : UNLIKELY
}

function byCost(a: RankedResult, b: RankedResult): number {
  return a.extra.value - b.extra.value || a.prediction.extraGpuMs.value - b.prediction.extraGpuMs.value
}

export function looksBetter(a: RankedResult, b: RankedResult): boolean {
  return a.looks > b.looks + LOOKS_TIE
}

/**
 * Repeatedly takes the cheapest of the candidates that tie with the best-looking one left. A sort cannot do this, since
 * ties are not transitive.
 */
function byLooks(candidates: RankedResult[]): RankedResult[] {
  // Without scores, a costlier tier is assumed to look better.
  const isUnscoredTier = ({ result }: RankedResult): boolean => result.tier !== undefined && result.looks === null
  const left = [
    ...candidates.filter((each) => !isUnscoredTier(each)).sort(byCost),
    ...candidates.filter(isUnscoredTier).sort((a, b) => byCost(b, a)),
  ]
  return candidates.map(() => {
    // A candidate with a warning must not set the score that the others tie with.
    const recommendable = left.filter(({ warning }) => warning === undefined)
    const top = (recommendable.length > 0 ? recommendable : left).reduce((most, each) =>
      each.looks > most.looks ? each : most,
    )
    return left.splice(
      left.findIndex((each) => !looksBetter(top, each)),
      1,
    )[0]
  })
}

function setAsideOf(candidates: RankedResult[]): Ranking['setAside'] {
  return candidates.flatMap((candidate) => {
    const { technique, extra } = candidate
    const simpler = candidates.find((other) => other.technique.id === technique.samePictureAs)
    if (!simpler || extra.high < simpler.extra.low) return []
    return { candidate, reason: `is not clearly cheaper than ${simpler.title}` }
  })
}

function warningOf({ findings }: Run, { id, looks }: Result): string | undefined {
  const found = findings.find(({ severity, subject }) => severity === 'warning' && subject === id)
  if (found || looks === null || looks >= POOR_LOOKS) return found?.message
  return `It looks only ${formatLooks(looks)} right, which is nearer to no shadow than to the true one.`
}

/**
 * A sure fit beats a likely one. Among equally sure fits the better-looking wins, and among equal looks the cheaper.
 * Candidates that will probably not fit are ordered by cost alone. `rows` has one entry for each of the run's results.
 */
export function rankingOf(run: Run, rows: VerdictRow[], budget: Budget): Ranking {
  const all = run.results.flatMap((result, index): RankedResult[] => {
    const { prediction, fit } = rows[index]
    if (!prediction.supported || fit === 'baseline' || isOutsideBuild(run.preset, result)) return []
    const technique = techniqueOf(run.preset.scene, result.technique)
    const looks = result.looks ?? technique.usualLooks ?? 0
    const [title, warning] = [titleOf(run.preset, result), warningOf(run, result)]
    return [{ result, technique, title, prediction, extra: extraMs(prediction), fit, looks, warning }]
  })
  const setAside = setAsideOf(all)
  const rivals = all.filter((each) => !setAside.some(({ candidate }) => candidate === each))
  const candidates = [SURE, LIKELY, UNLIKELY, OVER].flatMap((chance) => {
    const alike = rivals.filter((each) => chanceOf(each, budget) === chance)
    return chance <= LIKELY ? byLooks(alike) : alike.sort(byCost)
  })
  const recommendable = candidates.filter(({ warning }) => warning === undefined)
  return { candidates, recommendable, best: recommendable.find(({ fit }) => fit !== 'over'), setAside }
}
