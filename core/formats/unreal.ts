/** Unreal's device profiles, scalability levels and renderer settings, as its mobile renderer reads them. */
import type { Quality } from '../engines/quality.ts'
import { assumed, tierOf, type Sourced, type SourcedQuality, type Tier } from '../engines/tier.ts'
import { InputError, within } from '../errors.ts'
import type { Finding } from '../finding.ts'
import {
  entriesLike,
  MAP_SIDES,
  MOST_DISTANCE_METRES,
  MOST_PIXEL_LIGHTS,
  numberOf,
  wholeOf,
  type EngineFile,
  type ReadTiers,
} from './engine-file.ts'
import { LIMITS } from './limits.ts'
import { someOf } from './names.ts'
import { lastOf, readConfig, splitEntry, type Config, type ConfigSection, type Entry } from './unreal-config.ts'

const PROFILE = /\s+DeviceProfile$/i
const LEVEL = /^ShadowQuality@(\d+|Cine)$/i
/** Weakest first. All of them outrank a scalability level, and a device profile outranks them. */
export const PROJECT_SECTIONS = ['/script/engine.renderersettings', 'systemsettings', 'consolevariables']
const CSM_SIZE = 'r.Shadow.MaxCSMResolution'

/** By level: `r.ShadowQuality`, cascades, resolution and distance scale. The last is Cine. */
const STOCK_LEVELS = [
  [0, 1, 512, 0.6],
  [3, 1, 1024, 0.7],
  [5, 4, 1024, 0.85],
  [5, 10, 2048, 1],
  [5, 10, 4096, 1],
]
const [MID_LEVEL, EPIC_LEVEL, CINE_LEVEL] = [1, 3, 4]

/** What a project's files are laid over. Its own lie in the engine's folder, and differ a little by version. */
const STOCK = [
  ...STOCK_LEVELS.map(
    ([quality, cascades, side, scale], level) => `[ShadowQuality@${level === CINE_LEVEL ? 'Cine' : level}]
      r.ShadowQuality=${quality}
      r.Shadow.CSM.MaxCascades=${cascades}
      ${CSM_SIZE}=${side}
      r.Shadow.DistanceScale=${scale}`,
  ),
  ...['Low', 'Mid', 'High'].map((bucket) => `[Android_${bucket} DeviceProfile]\nBaseProfileName=Android`),
].join('\n')

const STOCK_VARIABLES = ['r.Shadow.CSM.MaxMobileCascades=2', 'r.MobileNumDynamicPointLights=4'].map((line) =>
  splitEntry(line, null),
)
export const LIGHT = { cascades: 4, distanceMetres: 200 }
const ANDROID_STARTS = ['android_mid', 'android', 'android_low', 'android_high']

export function isUnrealConfig(text: string): boolean {
  return /^\s*\[\s*(.* DeviceProfile|\w+Quality@\w+|\/Script\/.*|SystemSettings|ConsoleVariables)\s*\]/im.test(text)
}

/** Later layers override earlier ones, in whatever order they were named. */
export function inLayerOrder<File extends EngineFile>(files: File[]): File[] {
  const layerOf = ({ name }: File): number => [/^Base/i, /^Default/i, /^/].findIndex((layer) => layer.test(name))
  return [...files].sort((a, b) => layerOf(a) - layerOf(b))
}

function profileName({ name }: ConfigSection): string {
  return name.replace(PROFILE, '')
}

function variablesOf({ entries }: ConfigSection): Entry[] {
  return entries.filter(({ key }) => key.toLowerCase() === 'cvars').map(({ value, file }) => splitEntry(value, file))
}

/** A profile and those that it inherits from, the root first. `missing` is a base that is in none of the files. */
function lineageOf(config: Config, profile: ConfigSection): { lineage: ConfigSection[]; missing?: string } {
  const lineage = [profile]
  for (;;) {
    const name = lastOf(lineage[0].entries, 'BaseProfileName')?.value
    if (!name) return { lineage }
    const base = config.get(`${name} DeviceProfile`.toLowerCase())
    if (!base) return { lineage, missing: name }
    if (lineage.includes(base)) throw new InputError(`${profile.file}: the profile ${name} inherits from itself`)
    lineage.unshift(base)
  }
}

function converted<Value>({ key, value, file }: Entry, convert: (key: string, text: string) => Value): Sourced<Value> {
  return {
    value: within(file ?? 'Unreal', () => convert(key, value)),
    basis: file === null ? 'assumed' : 'read',
    note: `${key}=${value}${file === null ? ", the engine's default" : ''}`,
  }
}

/** `explicit` is weakest first. Without `level`, its own `sg.ShadowQuality` picks one. */
function qualityOf(config: Config, explicit: Entry[], level?: ConfigSection): SourcedQuality {
  const chosen = lastOf(explicit, 'sg.ShadowQuality') ?? splitEntry(`sg.ShadowQuality=${EPIC_LEVEL}`, null)
  const choice = level ? undefined : converted(chosen, wholeOf)
  const group = level ?? config.get(`shadowquality@${choice!.value >= CINE_LEVEL ? 'cine' : choice!.value}`)!
  const entries = [...STOCK_VARIABLES, ...config.get('shadowquality@3')!.entries.filter(({ file }) => !file)]
  entries.push(...group.entries, ...explicit)
  const variable = <Value>(key: string, convert: (key: string, text: string) => Value): Sourced<Value> => {
    const entry = lastOf(entries, key)!
    const sourced = converted(entry, convert)
    if (!choice || !group.entries.includes(entry)) return sourced
    const basis = choice.basis === 'read' ? sourced.basis : 'assumed'
    return { ...sourced, basis, note: `${sourced.note}, through ${choice.note}` }
  }

  const filter = variable('r.ShadowQuality', wholeOf)
  const [limit] = ['r.Shadow.CSM.MaxMobileCascades', 'r.Shadow.CSM.MaxCascades']
    .map((key) => variable(key, wholeOf))
    .sort((a, b) => a.value - b.value)
  const cascades = Math.max(1, Math.min(LIGHT.cascades, limit.value)) as Quality['cascades']
  const scale = variable('r.Shadow.DistanceScale', numberOf)
  const points = variable('r.MobileNumDynamicPointLights', wholeOf)
  return {
    engine: assumed('unreal', 'the mobile renderer, whatever platform the tier is for'),
    shadows: limit.value === 0 ? { ...limit, value: false } : { ...filter, value: filter.value > 0 },
    mapSize: variable(CSM_SIZE, (key, text) => wholeOf(key, text, MAP_SIDES)),
    depthBits: assumed(16, 'older iOS versions use 32'),
    cascades: { ...limit, value: cascades, note: `${limit.note}, if the light asks for as many` },
    splits: assumed(null, 'they are set on the light, in the level'),
    distance: assumed(
      Math.min(MOST_DISTANCE_METRES, Math.round(LIGHT.distanceMetres * scale.value * 100) / 100),
      `${LIGHT.distanceMetres} m on the light, in the level, times ${scale.note}`,
    ),
    taps: assumed(4, "the kernel is set in the platform's material quality, and its fetches are not published"),
    pixelLights: {
      ...points,
      value: Math.min(MOST_PIXEL_LIGHTS, 1 + points.value),
      note: `the sun and ${points.note}`,
    },
    castingLights: assumed('brightest-directional', 'mobile spot and point shadows are not modelled'),
  }
}

function ownSettings(entries: Entry[]): Record<string, string> {
  const own = entries.filter(({ file, value }) => file !== null && value !== '')
  return entriesLike(
    /shadow|csm|^BaseProfileName$/i,
    own.map(({ key, value }) => [key, value]),
  )
}

function tierFrom(name: string, file: string, own: Entry[], used: Entry[], quality: SourcedQuality): Tier {
  const files = [...new Set([file, ...used.flatMap((entry) => entry.file ?? [])])]
  return tierOf({ name, files, settings: ownSettings(own) }, quality)
}

/** Each file overrides those before it. */
export function readUnreal(files: EngineFile[]): ReadTiers {
  const config = readConfig(STOCK, files)
  const sections = [...config.values()].filter(({ file }) => file !== null)
  if (sections.filter(({ name }) => PROFILE.test(name)).length > LIMITS.tiers) {
    throw new InputError(`${files[0].name}: there are more than ${LIMITS.tiers} device profiles`)
  }
  const projectSections = PROJECT_SECTIONS.flatMap((name) => config.get(name) ?? [])
  const project = projectSections.flatMap(({ entries }) => entries)
  const findings: Finding[] = []
  const note = (code: string, subject: string, message: string, severity: Finding['severity'] = 'info'): void => {
    findings.push({ code, severity, subject, message })
  }

  const orphans = new Map<string, string[]>()
  const profiles = sections
    .filter(({ name }) => PROFILE.test(name))
    .map((profile) => {
      const name = profileName(profile)
      const { lineage, missing } = lineageOf(config, profile)
      if (missing) orphans.set(missing, [...(orphans.get(missing) ?? []), name])
      const explicit = [...project, ...lineage.flatMap(variablesOf)]
      const own = [...profile.entries, ...variablesOf(profile)]
      return tierFrom(name, profile.file!, own, explicit, qualityOf(config, explicit))
    })
  const named = (name: string): Tier | undefined => profiles.find((tier) => tier.name.toLowerCase() === name)
  const androidProfile = ANDROID_STARTS.map(named).find(Boolean) ?? profiles.find(({ name }) => /^android/i.test(name))
  // Where profiles say what phones get, the levels and the project's settings are already in them.
  const levels = sections
    .filter(({ name }) => !androidProfile && LEVEL.test(name))
    .map((level) => tierFrom(level.name, level.file!, level.entries, project, qualityOf(config, project, level)))
  const tiers = [...profiles, ...levels]
  if (!androidProfile && levels.length === 0 && (projectSections.length > 0 || profiles.length === 0)) {
    const { name = 'default', file = files[0].name } = projectSections.at(0) ?? {}
    tiers.push({ ...tierFrom(name, file!, project, project, qualityOf(config, project)), android: true })
  }

  const start = androidProfile ?? levels.find(({ name }) => name.endsWith(`@${MID_LEVEL}`))
  if (start) {
    start.android = true
    const message = `Unreal picks a phone's tier by its GPU; ${start.name} is assumed. The engine's own profiles may pick another shadow level than these files do.`
    note('android-tier-assumed', start.files[0], message)
  }
  for (const [base, names] of orphans) {
    const message = `The base of ${someOf(names)}, ${base}, is in the engine's own files, so defaults are assumed for it.`
    note('base-profile-missing', profiles[0].files[0], message)
  }
  const sets = ({ settings }: Tier, key: string): boolean =>
    Object.keys(settings).some((own) => own.toLowerCase() === key.toLowerCase())
  const misled = tiers.filter((tier) => sets(tier, 'r.Shadow.MaxResolution') && !sets(tier, CSM_SIZE))
  if (misled.length > 0) {
    const names = someOf(misled.map(({ name }) => name))
    const message = `r.Shadow.MaxResolution, set in ${names}, does not size the sun's cascades; ${CSM_SIZE} does.`
    note('setting-has-no-effect', misled[0].files[0], message)
  }
  const movable = lastOf(project, 'r.Mobile.AllowMovableDirectionalLights')
  if (movable && /^(false|0)$/i.test(movable.value)) {
    const message = `${movable.key} is off, so on phones only a stationary sun casts, and only from movable objects. Every caster is drawn here.`
    note('setting-not-modelled', movable.file!, message, 'warning')
  }
  return { tiers, findings }
}
