/** Changes that a user makes to a profile. An edited figure loses its cited source, and is marked as the user's. */
import { InputError } from '../base/errors.ts'
import { explainIssue } from '../base/explain-issue.ts'
import type { Estimate } from '../base/statistics.ts'
import { threeDigits } from '../base/units.ts'
import { gpuProfileSchema, type FigureSource, type GpuProfile, type RateName } from './profile.ts'

export type RangePath = `rates.${RateName}` | 'drawMicroseconds' | 'sustained'

export const EDITED: FigureSource = { basis: 'estimate', note: 'Set by the user.' }

/** Leaves room for a prefix or a number within the 100 characters of an id or a name. */
const MAX_STEM_LENGTH = 90

export function sourceOf({ sources }: GpuProfile, path: string): FigureSource {
  const source = sources[path] ?? { basis: 'estimate', note: 'No source.' }
  // A calibration says once how all of its rates were measured.
  return source.basis === 'measured' && path.startsWith('rates.') ? (sources.fine ?? source) : source
}

export function rangeAt(profile: GpuProfile, path: RangePath): Estimate {
  return path === 'drawMicroseconds' || path === 'sustained'
    ? profile[path]
    : profile.rates[path.slice('rates.'.length) as RateName]
}

/** `path` is a field, or a group and its field. */
export function withField(profile: GpuProfile, path: string, value: unknown): GpuProfile {
  const [group, field] = path.split('.') as [keyof GpuProfile, string?]
  const { data, error } = gpuProfileSchema.safeParse(
    {
      ...profile,
      [group]: field ? { ...(profile[group] as object), [field]: value } : value,
      sources: group === 'name' || group === 'devices' ? profile.sources : { ...profile.sources, [path]: EDITED },
    },
    { reportInput: true },
  )
  if (error) throw new InputError(explainIssue(error.issues[0]))
  return data
}

/** Sets one end of a range, or its best guess. A new best guess scales both ends with it. */
export function withRangeEnd(profile: GpuProfile, path: RangePath, end: keyof Estimate, typed: unknown): GpuProfile {
  const old = rangeAt(profile, path)
  const max = path === 'sustained' ? 1 : Infinity
  if (typeof typed !== 'number' || typed <= 0 || typed > max) {
    throw new InputError(`"${String(typed)}" will not do; expected a number above 0${max === 1 ? ', up to 1' : ''}`)
  }
  if (typed === old[end]) return profile
  if (end === 'low' ? typed > old.value : end === 'high' && typed < old.value) {
    throw new InputError(`the ${end} end cannot be ${end === 'low' ? 'above' : 'below'} the best guess, ${old.value}`)
  }
  if (end !== 'value') return withField(profile, path, { ...old, [end]: typed })
  const scaled = (bound: number): number => Math.min(max, threeDigits((bound * typed) / old.value))
  const range = { value: typed, low: Math.min(typed, scaled(old.low)), high: Math.max(typed, scaled(old.high)) }
  return withField(profile, path, range)
}

/** Adds a number to the profile's id and name if the id is taken, so that it replaces no other profile. */
export function distinctFrom(others: GpuProfile[], profile: GpuProfile): GpuProfile {
  let distinct = profile
  for (let number = 2; others.some(({ id }) => id === distinct.id); number++) {
    const [id, name] = [profile.id, profile.name].map((text) => text.slice(0, MAX_STEM_LENGTH))
    distinct = { ...profile, id: `${id}-${number}`, name: `${name} (${number})` }
  }
  return distinct
}

/** A copy for editing. It names no phone or SoC, so that a search for one still finds only the original. */
export function copyOf(profile: GpuProfile): GpuProfile {
  const [id, name] = [profile.id, profile.name].map((text) => text.slice(0, MAX_STEM_LENGTH))
  return { ...profile, id: `my-${id}`, name: `My ${name}`, soc: '', devices: [] }
}
