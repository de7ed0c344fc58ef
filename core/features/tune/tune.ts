/** Tuning to one budget: the search, the preset that it leads to, and the break-even point. */
import { InputError } from '../../base/errors.ts'
import { leadProfile, profilesOf } from '../../cost/profiles.ts'
import { getParam } from '../../preset/params.ts'
import type { Preset } from '../../preset/preset.ts'
import { sceneKinds } from '../../preset/scene-kinds.ts'
import { allowanceMs } from '../../run/budget.ts'
import { stageOf, type Project } from '../../run/frame-planner.ts'
import type { Estimate } from '../../run/run.ts'
import type { MeshScene } from '../../scene/mesh-scene.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { needsOf, whyRuledOut, type Need } from '../../techniques/shared/needs.ts'
import { softnessPatch } from '../looks/softness.ts'
import { breakEven, type Bracket } from './break-even.ts'
import type { Workshop } from './candidate-evaluator.ts'
import { loadOf, presetWith, type Choice, type Evaluator, type Limits } from './choice.ts'
import { search } from './search.ts'
import { meshSpaces, spriteSpaces } from './spaces.ts'
import type { Found, Trial } from './trial-table.ts'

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

/** Counted and scored. `presetWith` applies it. */
export interface Point extends Choice {
  looks: number
  /** Over `none` on `gpu`, the phone where it is dearest. */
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
  best: Point | null
  /** The best-looking other choice that fits, where its looks tie with those of `best`. It was scored, but not counted. */
  tie: Found['tie']
  /** Where nothing fits, what is least over. */
  nearest: Point | null
  /** Cheapest first, each better-looking than the last. It holds `best`, and goes on past the time budget. */
  frontier: Point[]
  /** The best of each technique that is not on the frontier. */
  others: Point[]
  ruledOut: { technique: string; reason: string }[]
  /** Null for a model, a layout or a fixed grid, which has no size to vary. */
  breakEven: BreakEven | null
  /** With the time that was really allowed, which is less where the frame has less headroom. */
  goal: Goal
  /** Those asked for and those that the scene implies. */
  needs: Need[]
  /** Names `best` alone. */
  preset: Preset | null
  /** How many frames had been drawn by the end. */
  effort: { counted: number; scored: number }
}

/** A larger scene is dear to count, and this much room answers the question. */
const MOST_GROWTH = 4
const SIZES = {
  garden: { path: 'tiles', unit: 'tiles', least: 1, most: 2000 },
  // A single sprite is drawn at another scale.
  sprites: { path: 'count', unit: 'sprites', least: 2, most: 20_000 },
} as const

/** In the garden the question is when to bake, so it is asked of real-time shadows even where they lose. */
async function breakEvenOf(
  preset: Preset,
  leader: Choice | null,
  loadWith: (choice: Choice) => Promise<number>,
  mostProbes: number,
): Promise<BreakEven | null> {
  const isPlaced = Object.keys(preset.params.layout ?? {}).length > 0
  const isGridded = Boolean(getParam(preset, 'grid.columns') && getParam(preset, 'grid.rows'))
  if (preset.scene === 'model' || !leader || isPlaced || isGridded) return null
  const { path, unit, least, most } = SIZES[preset.scene]
  const start = getParam(preset, path) as number
  if (start < least) return null
  const asSet = preset.scene === 'garden' && leader.technique !== 'real-time'
  const { technique, patch } = asSet ? { technique: 'real-time', patch: { 'quality.shadows': true } } : leader
  const loadAt = (size: number): Promise<number> =>
    loadWith({ technique, patch: size === start ? patch : { ...patch, [path]: size } })
  if ((await loadAt(start)) === Infinity) return null
  const sizes = { least, start, most: Math.min(most, MOST_GROWTH * start) }
  return { technique, patch, unit, ...(await breakEven(loadAt, sizes, mostProbes)) }
}

export interface Tuning extends TuneOptions {
  project: Project
  workshop: Workshop
  /** How many other sizes of the scene may be counted for the break-even point. */
  mostProbes: number
}

export function checkTechniques({ scene }: Preset, techniques?: string[]): void {
  const known = sceneKinds[scene].techniques.map(({ id }) => id).filter((id) => id !== 'none')
  if (techniques && !techniques.some((id) => known.includes(id))) {
    throw new InputError(`there is no shadow technique to tune; choose from ${known.join(', ')}`)
  }
}

export async function tuneTo(goal: Goal, tuning: Tuning, onProgress: (fraction: number) => void): Promise<Tuned> {
  const { project, workshop, exhaustive } = tuning
  const budget = { ...project.preset.budget, ms: goal.budgetMs }
  const gpus = goal.gpus.length > 0 ? goal.gpus : [leadProfile({ ...project.preset, gpus: [] }).id]
  const preset = { ...project.preset, gpus, budget }
  const limits: Limits = { ms: allowanceMs(budget), bytes: (goal.budgetMib ?? Infinity) * 2 ** 20 }
  const scene = stageOf(project).scene()
  const needs = needsOf(preset.scene, scene, tuning.needs ?? [])
  const wanted = tuning.techniques ?? sceneKinds[preset.scene].techniques.map(({ id }) => id)
  const asked = (
    preset.scene === 'sprites'
      ? spriteSpaces(scene as SpriteScene)
      : meshSpaces(preset.scene, scene as MeshScene, needs)
  ).filter(({ technique }) => wanted.includes(technique))
  const unfit = asked.flatMap(({ technique }) => {
    const reason = whyRuledOut(technique, needs)
    return reason === undefined ? [] : { technique, reason }
  })
  const spaces = asked.filter(({ technique }) => whyRuledOut(technique, needs) === undefined)

  const evaluator: Evaluator = workshop.evaluatorFor(profilesOf(preset))
  const found = await search(spaces, evaluator, limits, { exhaustive, onProgress: (done) => onProgress(0.9 * done) })
  onProgress(0.9)
  const loadWith = async (choice: Choice): Promise<number> => {
    const cost = await evaluator.count(choice)
    return 'fault' in cost ? Infinity : loadOf(cost, limits)
  }
  const pinned = preset.scene === 'sprites' ? {} : softnessPatch(preset, scene as MeshScene)
  const pointOf = ({ technique, patch, looks, cost }: Trial): Point => {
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
    ruledOut: [...unfit, ...found.faults],
    breakEven: await breakEvenOf(preset, best ?? nearest, loadWith, tuning.mostProbes),
    goal: { ...goal, gpus, budgetMs: limits.ms },
    needs,
    preset: best && presetWith(preset, pointOf(best)),
    effort: { ...workshop.effort },
  }
}
