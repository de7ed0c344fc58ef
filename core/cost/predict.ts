/** A frame's time on a GPU, with its range: counted work over the profile's rates, at their best and their ends. */
import type { PassWork } from '../render/work.ts'
import {
  baselineOf,
  type Bottleneck,
  type Breakdown,
  type Estimate,
  type Prediction,
  type Result,
  type Run,
} from '../run/run.ts'
import { USUAL_CONDITIONS, type Api, type Conditions } from './conditions.ts'
import { passLoad } from './load.ts'
import type { GpuProfile, RateName } from './profile.ts'
import { asDrawn } from './screen.ts'
import { whyUnsupported, type Work } from './support.ts'
import { frameMs, pricesOf, type Prices } from './time.ts'

/** To follow "held back by". */
export const BOTTLENECK_WORDS: Record<Bottleneck, string> = {
  texture: 'texture sampling',
  arithmetic: 'shader arithmetic',
  varyings: 'interpolating vertex outputs',
  fill: 'pixel fill',
  bandwidth: 'memory bandwidth',
  geometry: 'geometry',
  overhead: 'clears and state changes',
  'draw-calls': 'draw calls',
}

/** A profile's time for a draw is for OpenGL ES. Arm's advice allows twice the draws under Vulkan. */
const DRAW_COST: Record<Api, number> = { gles: 1, vulkan: 0.5, metal: 0.5 }

/** Independent errors: their logarithms add as squares. */
function widened({ value, low, high }: Estimate, spread: number): Estimate {
  const joint = (factor: number): number => Math.exp(Math.hypot(Math.log(factor), Math.log(spread)))
  return { value, low: value / joint(value / low), high: value * joint(high / value) }
}

const scenarioCache = new WeakMap<GpuProfile, Prices[]>()

/**
 * The best guess first. Then every rate at the same end of its range, which bounds a frame's time, and each rate slow
 * or fast alone, which can move the bottleneck and so the difference between two frames. Last, better and worse
 * overlap, which decides the price of work that hides behind other work.
 */
function scenariosOf(profile: GpuProfile): Prices[] {
  if (scenarioCache.has(profile)) return scenarioCache.get(profile)!
  const { rates, fine } = profile
  const names = Object.keys(rates) as RateName[]
  const pricesAt = (end: keyof Estimate, moved: RateName[]): Prices =>
    pricesOf(profile, (name) => widened(rates[name], fine.modelSpread)[moved.includes(name) ? end : 'value'])
  const best = pricesOf(profile)
  const scenarios = [
    best,
    ...[names, ...names.map((name) => [name])].flatMap((moved) => [pricesAt('low', moved), pricesAt('high', moved)]),
    { ...best, unhidden: fine.unhidden.low },
    { ...best, unhidden: fine.unhidden.high },
  ]
  scenarioCache.set(profile, scenarios)
  return scenarios
}

interface Outcomes {
  /** At peak speed, one for each scenario. */
  timesMs: number[]
  breakdown: Breakdown
  draws: number
}

function outcomesOf(passes: PassWork[], profile: GpuProfile, conditions: Conditions): Outcomes {
  const drawn = asDrawn(passes, conditions)
  const loads = drawn.map(({ pass, msaa }) => passLoad(pass, profile, msaa))
  const breakdown = { texture: 0, arithmetic: 0, fill: 0, varyings: 0, bandwidth: 0, geometry: 0, overhead: 0 }
  return {
    timesMs: scenariosOf(profile).map((prices, i) => frameMs(loads, prices, i === 0 ? breakdown : undefined)),
    breakdown,
    draws: drawn.reduce((sum, { pass }) => sum + pass.drawCalls, 0),
  }
}

/** Every result of a run has the same baseline, or one of a few. */
const lastBaselines = new WeakMap<GpuProfile, { passes: PassWork[]; conditions: Conditions; outcomes: Outcomes }>()

function baselineOutcomes(passes: PassWork[], profile: GpuProfile, conditions: Conditions): Outcomes {
  const last = lastBaselines.get(profile)
  if (last?.passes === passes && last.conditions === conditions) return last.outcomes
  const outcomes = outcomesOf(passes, profile, conditions)
  lastBaselines.set(profile, { passes, conditions, outcomes })
  return outcomes
}

/** The first outcome is the best guess. */
function rangeOf(outcomes: number[]): Estimate {
  return { value: outcomes[0], low: Math.min(...outcomes), high: Math.max(...outcomes) }
}

/** Heat is a second, independent error, so its range joins the other's in quadrature. */
function whenHot({ value, low, high }: Estimate, { sustained }: GpuProfile): Estimate {
  const hot = value / sustained.value
  const reach = (end: number, speed: number): number => Math.hypot((end - value) / sustained.value, value / speed - hot)
  const [fast, slow] = value < 0 ? [sustained.low, sustained.high] : [sustained.high, sustained.low]
  // No heat makes added work save time.
  const least = low >= 0 ? low / sustained.high : -Infinity
  return { value: hot, low: Math.max(least, hot - reach(low, fast)), high: hot + reach(high, slow) }
}

/** `baseline` is the same scene with no shadow. */
export function predict(work: Work, baseline: Work, profile: GpuProfile, conditions = USUAL_CONDITIONS): Prediction {
  const reason = whyUnsupported(work, profile, conditions)
  if (reason !== undefined) return { gpu: profile.id, supported: false, reason }

  const bare = baselineOutcomes(baseline.passes, profile, conditions)
  const own = work.passes === baseline.passes ? bare : outcomesOf(work.passes, profile, conditions)
  const peak = {
    gpuMs: rangeOf(own.timesMs),
    // A slow phone is slow in both frames, so they are subtracted scenario by scenario.
    extraGpuMs: rangeOf(own.timesMs.map((ms, i) => ms - bare.timesMs[i])),
  }
  const sustained = { gpuMs: whenHot(peak.gpuMs, profile), extraGpuMs: whenHot(peak.extraGpuMs, profile) }
  const chosen = conditions.heat === 'peak' ? peak : sustained

  const { value, low, high } = profile.drawMicroseconds
  const drawCost = DRAW_COST[conditions.api ?? profile.capabilities.apis[0]]
  const issueMs = (draws: number): Estimate =>
    rangeOf([value, low, high].map((each) => (draws * each * drawCost) / 1000))
  const cpuMs = issueMs(own.draws)
  const speed = conditions.heat === 'peak' ? 1 : profile.sustained.value
  const parts = Object.entries(own.breakdown).map(([part, ms]) => [part as keyof Breakdown, ms / speed] as const)
  const [largest] = parts.reduce((most, part) => (part[1] > most[1] ? part : most))
  return {
    gpu: profile.id,
    supported: true,
    ...chosen,
    cpuMs,
    extraCpuMs: issueMs(own.draws - bare.draws),
    bottleneck: cpuMs.value > chosen.gpuMs.value ? 'draw-calls' : largest,
    breakdown: Object.fromEntries(parts) as Breakdown,
    peak,
    sustained,
  }
}

/** For one of a run's results, on any phone, under the run's own conditions. */
export function predictIn(run: Run, result: Result, profile: GpuProfile): Prediction {
  return predict(result, baselineOf(run, result), profile, run.preset.params.phone)
}
