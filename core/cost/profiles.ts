/** The available GPU profiles, and the search for one by name. */
import fitted from '../../presets/gpus/profiles.json'
import { InputError } from '../base/errors.ts'
import { ENGINE_IDS } from '../params/quality.ts'
import { gpuProfileSchema, type GpuProfile } from './profile.ts'
import { whyNoShadowMaps } from './support.ts'

/** Newest first. `npm run fit` writes them. */
export const builtInProfiles: GpuProfile[] = fitted.map((profile) => gpuProfileSchema.parse(profile))

/** A cheap phone that many players have: what fits here fits most. */
export const DEFAULT_GPU = 'mali-g52mc2'

/** The part of a preset that chooses its phones. */
interface PhoneChoice {
  gpus: string[]
  profiles: GpuProfile[]
}

/** Better matches are lower. */
const MATCH = { exact: 0, wholeWords: 1, partial: 2, none: 3 }

/** `SGX543MP2` is two words, but `4a` is one: a Pixel 4a is not a Pixel 4. */
function wordsOf(text: string): string[] {
  const spaced = text.toLowerCase().replace(/(\d)(\p{L}{2})/gu, '$1 $2')
  return spaced.match(/[\p{L}\p{N}]+/gu) ?? []
}

function matchOf(query: string, { id, name, soc, devices }: GpuProfile): number {
  const typed = wordsOf(query)
  const joined = typed.join('')
  const names = [id, name, soc, ...devices].map(wordsOf).filter((words) => words.length > 0)
  const hasRun = (words: string[]): boolean =>
    words.some((_, start) => words.some((__, more) => words.slice(start, start + more + 1).join('') === joined))

  if (names.some((words) => words.join('') === joined)) return MATCH.exact
  // The second test lets a maker's name come first: "Samsung Galaxy S23".
  if (names.some((words) => hasRun(words) || typed.slice(1).join('') === words.join(''))) return MATCH.wholeWords
  const begun = typed.every((start) => names.flat().some((word) => word.startsWith(start)))
  return begun || names.some((words) => words.join('').includes(joined)) ? MATCH.partial : MATCH.none
}

function matchesOf(query: string, profiles: GpuProfile[]): { profile: GpuProfile; match: number }[] {
  return profiles
    .map((profile) => ({ profile, match: matchOf(query, profile) }))
    .filter(({ match }) => match !== MATCH.none)
    .sort((a, b) => a.match - b.match)
}

/** By id, GPU, SoC or phone, ignoring case, spaces and punctuation. Best first; an empty query gives all. */
export function searchProfiles(query: string, profiles: GpuProfile[]): GpuProfile[] {
  return matchesOf(query, profiles).map(({ profile }) => profile)
}

/** `Mali-G52 MC2 (Redmi 9)`. */
export function profileLabel({ name, devices }: GpuProfile): string {
  return devices.length > 0 ? `${name} (${devices[0]})` : name
}

/**
 * Phones that share a GPU may run different operating systems. If the query names one phone, and an engine's shadow
 * support on it differs from the profile's, this returns a profile for that phone alone.
 */
function asNamed(query: string, profile: GpuProfile): GpuProfile {
  const devices = profile.devices.filter(
    (device) => matchOf(query, { ...profile, id: '', name: '', soc: '', devices: [device] }) < MATCH.partial,
  )
  if (devices.length !== 1) return profile
  const alone = { ...profile, id: [profile.id, ...wordsOf(devices[0])].join('-'), devices }
  return ENGINE_IDS.every((id) => whyNoShadowMaps(alone, id) === whyNoShadowMaps(profile, id)) ? profile : alone
}

/** Part of a word is only ever a suggestion: "Mali-G71" must not quietly give the far faster Mali-G715. */
export function findProfile(query: string, profiles: GpuProfile[]): GpuProfile {
  const byId = profiles.find(({ id }) => id === query)
  if (byId) return byId
  const matches = matchesOf(query, profiles)
  const best = matches.filter(({ match }) => match === matches[0].match)
  if (best.length === 0) {
    throw new InputError(`no GPU or phone is named "${query}"; choose from ${profiles.map(({ id }) => id).join(', ')}`)
  }
  const sure = best[0].match !== MATCH.partial
  const named = best.map(({ profile }) => asNamed(query, profile))
  // A saved run holds both the single-phone profile and the built-in one that it came from, so both may match.
  if (sure && named.every(({ id }) => id === named[0].id)) return named[0]
  const candidates = best.map(({ profile: { id, name, devices } }) => `${id} (${devices.join(', ') || name})`)
  const cause = sure ? `"${query}" matches several GPUs` : `no GPU or phone is named "${query}"`
  throw new InputError(`${cause}; did you mean ${candidates.join(' or ')}?`)
}

function profilesOnOffer(presetProfiles: GpuProfile[]): GpuProfile[] {
  const own = presetProfiles.filter(({ id }) => !builtInProfiles.some((profile) => profile.id === id))
  return [...new Map([...own, ...builtInProfiles, ...presetProfiles].map((profile) => [profile.id, profile])).values()]
}

/** Those that a preset names, in order, or all. Its own profiles take the place of built-in ones with their ids. */
export function profilesOf({ gpus, profiles }: PhoneChoice): GpuProfile[] {
  const offered = profilesOnOffer(profiles)
  return gpus.length === 0 ? offered : [...new Set(gpus.map((query) => findProfile(query, offered)))]
}

/** The profile that the verdict is given for: the first one named, or the default. */
export function leadProfile({ gpus, profiles }: PhoneChoice): GpuProfile {
  return findProfile(gpus.at(0) ?? DEFAULT_GPU, profilesOnOffer(profiles))
}
