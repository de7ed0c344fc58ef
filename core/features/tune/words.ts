/** What the tuner found, in an artist's words. */
import { listOf } from '../../base/names.ts'
import { formatBytes, formatCount, formatExtra } from '../../base/units.ts'
import { findProfile, profileLabel, profilesOf } from '../../cost/profiles.ts'
import { getParam } from '../../preset/params.ts'
import type { Preset } from '../../preset/preset.ts'
import { tierParams } from '../../run/cases.ts'
import { formatLooks, POOR_LOOKS } from '../../run/looks-score.ts'
import type { ObjectParams } from '../../scenes/level/params.ts'
import { lookOf } from '../charts/techniques.ts'
import type { Choice } from './choice.ts'
import type { BreakEven, Point, Tuned } from './tune.ts'

function counted(one: string, many: string): (count: unknown) => string {
  return (count) => `${String(count)} ${count === 1 ? one : many}`
}

const WORDS: Record<string, (value: never) => string> = {
  samples: counted('sample', 'samples'),
  passes: counted('pass', 'passes'),
  order: (order: string) => (order === 'shadows-first' ? 'shadows first' : ''),
  mipLevel: (level: number | null) => (level === null ? '' : `mip level ${level}`),
  core: (core: string) => (core === 'on' ? 'opaque core' : ''),
  mapSize: (side: number) => `${side} map`,
  resolution: (level: string) => `${level.replace('-', ' ')} resolution`,
  localMapSize: (side: number) => `${side} for lamps`,
  size: (side: number) => `${side} mask`,
  maskSize: (side: number) => `${side} mask`,
  cascades: (count: number) => (count > 1 ? `${count} cascades` : ''),
  distance: (metres: number | null) => (metres === null ? '' : `to ${metres} m`),
  taps: (taps: number) => (taps > 1 ? `${taps} taps` : 'hard'),
  objects(table: Record<string, ObjectParams>) {
    const named = Object.values(table).flatMap(({ technique }) => technique ?? [])
    return `with ${[...new Set(named)].join(' and ')}`
  },
}

/** These belong to the whole scene, so they are named only where they differ from the preset's. */
const WORDS_IF_CHANGED: Record<string, (value: never) => string> = {
  pixelLights: counted('pixel light', 'pixel lights'),
  filter: (filter: string) => filter,
  format: (format: string) => `${format.toUpperCase()} textures`,
}

/** `1024 map, 2 cascades, 4 taps`. Empty for a technique with nothing set. */
export function settingsWords(preset: Preset, { patch }: Choice): string {
  const own = { ...preset, params: tierParams(preset) }
  const wordsFrom = (table: typeof WORDS, named: (path: string) => boolean): string[] =>
    Object.entries(table).flatMap(([name, words]) =>
      Object.keys(patch)
        .filter((path) => path.split('.').at(-1) === name && named(path))
        .map((path) => words(patch[path] as never)),
    )
  return [
    ...wordsFrom(WORDS, () => true),
    ...wordsFrom(WORDS_IF_CHANGED, (path) => patch[path] !== getParam(own, path)),
  ]
    .filter(Boolean)
    .join(', ')
}

/** `Real-time map (1024 map, 4 taps)`. */
export function choiceWords(preset: Preset, choice: Choice): string {
  const settings = settingsWords(preset, choice)
  return `${lookOf(preset.scene, choice.technique).title}${settings && ` (${settings})`}`
}

function breakEvenWords(preset: Preset, point: BreakEven): string {
  const { fitsUpTo, failsAt, unit } = point
  const name =
    choiceWords(preset, point) + (settingsWords(preset, point) || unit === 'sprites' ? '' : ', as it is set,')
  const size = (count: number): string => `${formatCount(count)} ${count === 1 ? unit.slice(0, -1) : unit}`
  if (fitsUpTo === null) return `${name} does not fit even with ${size(failsAt!)}.`
  if (failsAt === null) return `${name} still fits with ${size(fitsUpTo)}, the most that were tried.`
  return `${name} fits up to ${size(fitsUpTo)}${failsAt > fitsUpTo + 1 ? `, and not ${formatCount(failsAt)}` : ''}.`
}

/** `preset` is the one that was tuned. */
export function tunedWords(preset: Preset, tuned: Tuned): { headline: string; details: string[] } {
  const { best, tie, nearest, goal, frontier, breakEven } = tuned
  const phones = profilesOf({ ...preset, gpus: goal.gpus })
  const memory = goal.budgetMib === null ? '' : ` and ${formatBytes(goal.budgetMib * 2 ** 20)}`
  const budget = `${goal.budgetMs} ms${memory} on ${listOf(phones.map(profileLabel))}`
  const figures = ({ looks, extraMs, extraBytes, gpu }: Point): string =>
    `looks ${formatLooks(looks)}, ${formatExtra(extraMs)}` +
    `${phones.length > 1 ? ` on ${findProfile(gpu, phones).name}` : ''}, +${formatBytes(extraBytes)}`
  const next = best && frontier.find(({ looks }) => looks > best.looks)
  const compressed = best && best.patch['texture.format'] !== preset.params.texture.format
  const miss = nearest ? ` The nearest miss is ${choiceWords(preset, nearest)}: ${figures(nearest)}.` : ''
  return {
    headline: best
      ? `${choiceWords(preset, best)} ${tie ? 'is the cheapest of the best-looking' : 'looks best'} within ${budget}: ${figures(best)}.`
      : `Nothing fits ${budget}.${miss}`,
    details: [
      ...(best && best.looks < POOR_LOOKS
        ? ['That is nearer to no shadow than to the true one, so look before you ship it.']
        : []),
      ...(tie ? [`${choiceWords(preset, tie)} ties with it, at ${formatLooks(tie.looks)}.`] : []),
      ...(next ? [`The next step up is ${choiceWords(preset, next)}: ${figures(next)}.`] : []),
      ...(compressed ? ['It fits only with compressed textures, whose faults the score does not see.'] : []),
      ...(breakEven ? [breakEvenWords(preset, breakEven)] : []),
      ...tuned.ruledOut.map(({ technique, reason }) => `${lookOf(preset.scene, technique).title} is out. ${reason}`),
      'Times are estimates, and a shadow fits only if the high end of its range does.',
    ],
  }
}
