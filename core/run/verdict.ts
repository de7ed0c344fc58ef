/** Which technique to ship on one phone, in an artist's words. */
import { conditionWords } from '../cost/conditions.ts'
import { BOTTLENECK_WORDS, predictIn } from '../cost/predict.ts'
import type { GpuProfile } from '../cost/profile.ts'
import { profileLabel } from '../cost/profiles.ts'
import { listOf } from '../formats/names.ts'
import { allowanceMs, extraMs, fitOf, headroomMs, type Budget, type Fit, type Supported } from './budget.ts'
import { hasShadowsOff, tiersOf, titleOf } from './cases.ts'
import { baselineOf, type Estimate, type Prediction, type Result, type Run } from './run.ts'
import { overlap } from './statistics.ts'
import { formatCount, formatExtra, formatMs, formatRange } from './units.ts'

export interface Verdict {
  headline: string
  /** The last always says that the figures are estimates. */
  details: string[]
  /** The id of the result to ship. Null where none can fit. */
  best: string | null
  /** The id of the result that the headline is about: the best, or else the one that comes nearest. */
  subject: string | null
  rows: { id: string; prediction: Prediction; fit: Fit }[]
}

/** A shadow technique that the phone can draw. */
interface Candidate {
  result: Result
  title: string
  prediction: Supported
  extra: Estimate
  fit: Fit
  looks: number
  /** What is wrong with its picture. */
  warning: string | undefined
}

const FIXED_LIGHT_TECHNIQUES = ['pre-baked', 'baked']

/**
 * From the worst look to the best: a spot with no shape, a shape on flat ground only, a shape on anything that stands
 * still, the user's own mix, and a shape on everything. Sprite techniques all aim at one picture, so they rank alike.
 */
const RANK_OF_LOOKS = ['blob', 'planar', 'baked', 'mixed', 'real-time']

const TIER_WORDS: Partial<Record<Fit, string>> = {
  fits: 'Tiers that fit',
  tight: 'Tight tiers',
  over: 'Tiers over budget',
  baseline: 'Tiers with shadows off',
}

/** A sure fit beats a likely one. Then the better-looking wins, and of those that look alike the cheaper. */
function byMerit(a: Candidate, b: Candidate): number {
  const cheaper = a.extra.value - b.extra.value || a.prediction.extraGpuMs.value - b.prediction.extraGpuMs.value
  const surer =
    Number(b.fit === 'fits') - Number(a.fit === 'fits') || Number(a.fit === 'over') - Number(b.fit === 'over')
  if (surer !== 0 || a.fit === 'over') return surer || cheaper
  // A tier that costs more was made to look better.
  const bothTiers = a.result.tier !== undefined && b.result.tier !== undefined
  return b.looks - a.looks || (bothTiers ? -cheaper : cheaper)
}

/** An outline mesh is more to ship for the same picture, so it is no rival to one-pass unless it clearly costs less. */
function needlessMesh(candidates: Candidate[]): Candidate | undefined {
  const [plain, tight] = ['one-pass', 'one-pass-tight'].map((id) =>
    candidates.find(({ result }) => result.technique === id),
  )
  return plain && tight && tight.extra.high >= plain.extra.low ? tight : undefined
}

function costWords({ extra, result }: Candidate): string {
  const draws = result.counted.drawCalls
  return `${formatExtra(extra)}, ${formatCount(draws)} ${draws === 1 ? 'draw' : 'draws'}`
}

/** The frame's bottleneck, unless the shadow's cost lies on the other processor. */
function causeWords({ prediction: { extraCpuMs, extraGpuMs, bottleneck } }: Candidate): string {
  if (extraCpuMs.value > extraGpuMs.value) return `, held back by ${BOTTLENECK_WORDS['draw-calls']}`
  return bottleneck === 'draw-calls' ? '' : `, held back by ${BOTTLENECK_WORDS[bottleneck]}`
}

/** What follows a technique's title. */
function standing(candidate: Candidate, budget: Budget): string {
  const { fit, extra } = candidate
  if (fit === 'fits') return `fits: ${costWords(candidate)}`
  const times = extra.value / allowanceMs(budget)
  if (fit === 'over' && times >= 2 && Number.isFinite(times))
    return `is ${formatCount(times)}× over budget${causeWords(candidate)}`
  const word = fit === 'over' ? 'is over budget' : times <= 1 ? 'is tight' : 'is probably over budget'
  return `${word}: ${costWords(candidate)}${causeWords(candidate)}`
}

function headlineOf(candidates: Candidate[], asked: number, phone: string, budget: Budget): string {
  const first = candidates.find(({ warning }) => warning === undefined)
  if (asked === 0) return 'No shadow technique was compared.'
  if (candidates.length === 0) return `${phone} cannot draw these shadows.`
  if (!first) return 'Nothing to recommend: every technique that this phone can draw has a fault here.'
  if (first.fit !== 'over') return `${first.title} ${standing(first, budget)}.`
  const nothing = candidates[0].fit === 'over' ? 'Nothing' : 'Nothing that looks right'
  return `${nothing} fits in ${allowanceMs(budget)} ms. ${first.title} comes nearest: ${costWords(first)}${causeWords(first)}.`
}

function rivalDetails(candidates: Candidate[], budget: Budget): string[] {
  const sound = candidates.filter(({ warning }) => warning === undefined)
  const first = sound.at(0)
  const wins = first !== undefined && first.fit !== 'over'
  const isFixed = ({ result }: Candidate): boolean => FIXED_LIGHT_TECHNIQUES.includes(result.technique)
  const moving = first && isFixed(first) ? sound.find((candidate) => !isFixed(candidate)) : undefined
  const details = sound
    .slice(1)
    .filter((candidate) => candidate !== moving && candidate.result.tier === undefined)
    .map((candidate) => `${candidate.title} ${standing(candidate, budget)}.`)

  const ties = sound
    .slice(1)
    .filter(({ looks, result }) => looks === first!.looks && result.tier === undefined)
    .filter(({ extra }) => overlap(extra, first!.extra))
  if (wins && ties.length > 0) {
    details.unshift(`${listOf([first, ...ties].map(({ title }) => title))} are a tie: their ranges overlap.`)
  }
  const cheapest = sound.reduce((least, each) => (each.extra.value < least.extra.value ? each : least), first!)
  if (wins && cheapest.looks < first.looks) {
    details.unshift(
      `${first.title} looks best of those that ${first.fit === 'fits' ? 'surely' : 'may'} fit; ${cheapest.title} costs least.`,
    )
  }
  if (first && isFixed(first)) {
    const instead = moving ? ` The best that can is ${moving.title}, which ${standing(moving, budget)}.` : ''
    details.unshift(`${first.title} cannot follow a moving light.${instead}`)
  }
  const faulty = candidates
    .filter(({ warning }) => warning !== undefined)
    .map((candidate) => {
      const wouldWin = candidate.fit !== 'over' && (!first || byMerit(candidate, first) < 0)
      return wouldWin
        ? `${candidate.title} would ${candidate === candidates[0] ? 'win' : 'also do'}${candidate.looks > (first?.looks ?? Infinity) ? '' : ' on cost'}, but is not recommended. ${candidate.warning}`
        : `${candidate.title} ${standing(candidate, budget)}. Its picture has a fault here.`
    })
  return [...details, ...faulty]
}

/** How Android's tier does, then every tier by how it fits. */
function tierDetails(run: Run, rows: Verdict['rows'], candidates: Candidate[], budget: Budget): string[] {
  const tiered = run.results.flatMap(({ tier }, index) => (tier === undefined ? [] : { tier, ...rows[index] }))
  const androidName = tiersOf(run.preset).find(({ android }) => android)?.name
  const android = tiered.find(({ tier }) => tier === androidName)
  const candidate = candidates.find(({ result }) => result.id === android?.id)
  const otherwise = android?.fit === 'baseline' ? 'has shadows off' : 'this phone cannot draw'
  const groups = Object.entries(TIER_WORDS).flatMap(([fit, words]) => {
    const names = tiered.filter((row) => row.fit === fit).map(({ tier }) => tier)
    return names.length > 0 ? `${words}: ${listOf(names)}.` : []
  })
  return [
    ...(android
      ? [`Android starts on the ${android.tier} tier, which ${candidate ? standing(candidate, budget) : otherwise}.`]
      : []),
    ...(tiered.length > (android ? 1 : 0) ? [groups.join(' ')] : []),
  ]
}

/** The chart gives GPU time apart from CPU time, so the verdict says where its own figure differs. */
function cpuDetails(candidates: Candidate[]): string[] {
  const raised = candidates.filter(({ extra, prediction }) => formatExtra(extra) !== formatExtra(prediction.extraGpuMs))
  if (raised.length === 0) return []
  return [`For ${listOf(raised.map(({ title }) => title))}, the time given is the larger of the GPU's and the CPU's.`]
}

/** What is left of the frame before and after the shadow. */
function headroomDetails(best: Candidate | undefined, budget: Budget): string[] {
  const headroom = headroomMs(budget)
  if (headroom === null) return []
  const rest = `The rest of your frame takes ${formatMs(budget.restMs!)} of ${formatMs(1000 / budget.fps)}`
  if (headroom <= 0) return [`${rest}, so there is no headroom at ${budget.fps} fps.`]
  if (!best) return [`${rest}, which leaves ${formatMs(headroom)}.`]
  const { value, low, high } = best.extra
  const left = formatRange({ value: headroom - value, low: headroom - high, high: headroom - low })
  return [`${rest}, which leaves ${formatMs(headroom)}. With ${best.title}, ${left} of headroom is left.`]
}

function frameRateDetails(bare: Prediction, best: Candidate | undefined, { fps }: Budget): string[] {
  const missOf = (prediction: Supported, when: string): string[] => {
    const { gpuMs, cpuMs, bottleneck } = prediction
    const frameMs = gpuMs.value >= cpuMs.value ? gpuMs : cpuMs
    if (frameMs.value <= 1000 / fps) return []
    const misses = frameMs.low > 1000 / fps ? 'misses' : 'probably misses'
    return [
      `${when}, this scene ${misses} ${fps} fps on this phone: ` +
        `${formatRange(frameMs)} a frame, held back by ${BOTTLENECK_WORDS[bottleneck]}.`,
    ]
  }
  const bareMiss = bare.supported ? missOf(bare, 'Even with no shadow') : []
  return bareMiss.length === 0 && best ? missOf(best.prediction, `With ${best.title}`) : bareMiss
}

/** Predicts afresh, so that another phone or budget needs no new run. */
export function verdictOf(run: Run, profile: GpuProfile, budget = run.preset.budget): Verdict {
  const rows: Verdict['rows'] = []
  const candidates: Candidate[] = []
  const showsShadow = (result: Result): boolean => result.technique !== 'none' && !hasShadowsOff(run.preset, result)
  const titlesByReason = new Map<string, string[]>()
  for (const result of run.results) {
    const { id, technique } = result
    const title = titleOf(run.preset, result)
    const prediction = predictIn(run, result, profile)
    const fit = !showsShadow(result) && prediction.supported ? 'baseline' : fitOf(prediction, budget)
    rows.push({ id, prediction, fit })
    if (!prediction.supported) {
      titlesByReason.set(prediction.reason, [...(titlesByReason.get(prediction.reason) ?? []), title])
    } else if (fit !== 'baseline') {
      const warning = run.findings.find(({ severity, subject }) => severity === 'warning' && subject === id)?.message
      const looks = RANK_OF_LOOKS.indexOf(technique)
      candidates.push({ result, title, prediction, extra: extraMs(prediction), fit, looks, warning })
    }
  }
  const needless = needlessMesh(candidates)
  if (needless) candidates.splice(candidates.indexOf(needless), 1)
  candidates.sort(byMerit)

  const best = candidates.find(({ warning, fit }) => warning === undefined && fit !== 'over')
  const asked = run.results.filter(showsShadow).length
  const onlyOff = asked === 0 && run.results.some(({ technique }) => technique !== 'none')
  const phone = profileLabel(profile)
  return {
    headline: onlyOff
      ? 'Real-time shadows are off, so there is no shadow to judge.'
      : headlineOf(candidates, asked, phone, budget),
    details: [
      ...headroomDetails(best, budget),
      ...(budget.restMs === null ? frameRateDetails(predictIn(run, baselineOf(run), profile), best, budget) : []),
      ...tierDetails(run, rows, candidates, budget),
      ...rivalDetails(candidates, budget),
      ...cpuDetails(candidates),
      ...(needless ? [`${needless.title} is not clearly cheaper than One-pass: ${costWords(needless)}.`] : []),
      ...[...titlesByReason].map(([reason, titles]) => `${titles.join(', ')}: not on this phone. ${reason}`),
      `These are estimates for ${phone} at ${run.preset.params.screen.join('×')}${conditionWords(run.preset.params.phone, profile)}, not measurements of a phone.`,
    ],
    best: best?.result.id ?? null,
    subject: candidates.find(({ warning }) => warning === undefined)?.result.id ?? null,
    rows,
  }
}
