/** Tuning to one budget: the search, the preset that it leads to, and the break-even point. */
import { InputError } from '../../base/errors.ts'
import type { Estimate } from '../../base/statistics.ts'
import { MIB } from '../../base/units.ts'
import { leadProfile, profilesOf } from '../../cost/profiles.ts'
import type { Preset } from '../../preset/preset.ts'
import { sceneKinds, techniqueIdsOf } from '../../preset/scene-kinds.ts'
import { allowanceMs } from '../../run/budget.ts'
import { plannerOf, type Project } from '../../run/frame-planner.ts'
import type { Need } from '../../scene/needs.ts'
import { BASELINE } from '../../techniques/shared/technique.ts'
import { softnessPatch } from '../looks/softness.ts'
import { breakEven, type Bracket } from './break-even.ts'
import type { CandidateEvaluator } from './candidate-evaluator.ts'
import { loadOf, presetWith, type BudgetLimits, type Choice, type Evaluator } from './choice.ts'
import { search } from './search.ts'
import { needsOf, spacesOf, type RuledOut } from './spaces.ts'
import type { SearchResult, Trial } from './trial-table.ts'

export interface Goal {
  /** Profile ids: the shadow must fit on all. Empty: the default phone. */
  gpus: string[]
  budgetMs: number
  /** Null: no limit. */
  budgetMib: number | null
}

export interface TuneOptions {
  needs?: Need[]
  /** Absent: all of the scene's, whichever the preset names. */
  techniques?: string[]
  exhaustive?: boolean
}

/** A choice with its counted cost and its looks score. `presetWith` applies it to a preset. */
export interface TunedPoint extends Choice {
  looks: number
  /** The time added over `none` on `gpu`, the phone where it is highest. */
  extraMs: Estimate
  gpu: string
  /** Shadow maps, and the texture memory over `none`. */
  extraBytes: number
  fits: boolean
}

export interface BreakEven extends Choice, Bracket {
  unit: 'tiles' | 'sprites'
}

export interface Tuned {
  /** Null where nothing fits. */
  best: TunedPoint | null
  /**
   * The best-looking other choice that fits, where its looks tie with those of `best`. It was scored, but not counted.
   */
  tie: SearchResult['tie']
  /** Where nothing fits, the choice that is least over budget. */
  nearest: TunedPoint | null
  /** The Pareto frontier of cost and looks, cheapest first. It includes `best`, and continues past the time budget. */
  frontier: TunedPoint[]
  /** The best of each technique that is not on the frontier. */
  others: TunedPoint[]
  ruledOut: RuledOut[]
  /** Null for a model, a layout or a fixed grid, which has no size to vary. */
  breakEven: BreakEven | null
  /** The goal, with its time budget reduced to the frame's headroom where that is less. */
  goal: Goal
  /** Those asked for and those that the scene implies. */
  needs: Need[]
  /** The preset with `best` applied, as its only technique. */
  preset: Preset | null
  /** How many frames had been drawn by the end. */
  effort: { counted: number; scored: number }
}

/** The break-even search stops at this multiple of the scene's size, since larger scenes are slow to count. */
const MAX_SIZE_FACTOR = 4

/**
 * Finds the scene size at which a choice stops fitting. A scene that has a tiered technique is measured with that one
 * even if it lost, since the garden's question is when real-time shadows must give way to baking.
 */
async function breakEvenOf(
  preset: Preset,
  leader: Choice | null,
  loadWith: (choice: Choice) => Promise<number>,
  maxProbes: number,
): Promise<BreakEven | null> {
  const kind = sceneKinds[preset.scene]
  const varied = kind.sizeOf?.(preset.params)
  if (!varied || !leader) return null
  const { path, unit, min, start, max } = varied
  const tiered = kind.techniques.find(({ isTiered }) => isTiered)?.id ?? leader.technique
  const { technique, patch } =
    tiered === leader.technique ? leader : { technique: tiered, patch: { 'quality.shadows': true } }
  const loadAt = (size: number): Promise<number> =>
    loadWith({ technique, patch: size === start ? patch : { ...patch, [path]: size } })
  if ((await loadAt(start)) === Infinity) return null
  const sizes = { min: min, start, max: Math.min(max, MAX_SIZE_FACTOR * start) }
  return { technique, patch, unit, ...(await breakEven(loadAt, sizes, maxProbes)) }
}

export interface Tuning extends TuneOptions {
  project: Project
  candidates: CandidateEvaluator
  /** How many other sizes of the scene may be counted for the break-even point. */
  maxProbes: number
}

export function checkTechniques({ scene }: Preset, techniques?: string[]): void {
  const known = techniqueIdsOf(scene).filter((id) => id !== BASELINE)
  if (techniques && !techniques.some((id) => known.includes(id))) {
    throw new InputError(`there is no shadow technique to tune; choose from ${known.join(', ')}`)
  }
}

export async function tuneTo(goal: Goal, tuning: Tuning, onProgress: (fraction: number) => void): Promise<Tuned> {
  const { project, candidates, exhaustive } = tuning
  const budget = { ...project.preset.budget, ms: goal.budgetMs }
  const gpus = goal.gpus.length > 0 ? goal.gpus : [leadProfile({ ...project.preset, gpus: [] }).id]
  const preset = { ...project.preset, gpus, budget }
  const limits: BudgetLimits = { ms: allowanceMs(budget), bytes: (goal.budgetMib ?? Infinity) * MIB }
  const scene = plannerOf(project).scene()
  const needs = needsOf(scene, tuning.needs ?? [])
  const { spaces, ruledOut } = spacesOf(scene, needs, tuning.techniques)
  const evaluator: Evaluator = candidates.evaluatorFor(profilesOf(preset))
  const found = await search(spaces, evaluator, limits, { exhaustive, onProgress: (done) => onProgress(0.9 * done) })
  onProgress(0.9)
  const loadWith = async (choice: Choice): Promise<number> => {
    const cost = await evaluator.count(choice)
    return 'fault' in cost ? Infinity : loadOf(cost, limits)
  }
  const pinned = scene.kind === 'sprites' ? {} : softnessPatch(preset, scene)
  const pointOf = ({ technique, patch, looks, cost }: Trial): TunedPoint => {
    const { extraMs, gpu, extraBytes } = cost
    return {
      technique,
      patch: { ...patch, ...pinned },
      looks,
      extraMs,
      gpu,
      extraBytes,
      fits: loadOf(cost, limits) <= 1,
    }
  }
  const { best, nearest } = found
  return {
    best: best && pointOf(best),
    tie: found.tie,
    nearest: nearest && pointOf(nearest),
    frontier: found.frontier.map(pointOf),
    others: found.others.map(pointOf),
    ruledOut: [...ruledOut, ...found.faults],
    breakEven: await breakEvenOf(preset, best ?? nearest, loadWith, tuning.maxProbes),
    goal: { ...goal, gpus, budgetMs: limits.ms },
    needs,
    preset: best && presetWith(preset, pointOf(best)),
    effort: { ...candidates.effort },
  }
}
