/** Unreal's device profiles, scalability levels and renderer settings, as its mobile renderer reads them on Android. */
import { InputError, within } from '../../base/errors.ts'
import type { Finding } from '../../base/finding.ts'
import { addTo } from '../../base/lists.ts'
import { someOf } from '../../base/names.ts'
import { entriesLike, numberOf, wholeOf, type EngineFile } from '../../formats/settings/engine-file.ts'
import {
  readConfig,
  type Config,
  type ConfigSection,
  type Entries,
  type Entry,
} from '../../formats/settings/unreal-config.ts'
import type { Quality } from '../../params/quality.ts'
import {
  assumed,
  checkTierCount,
  MAP_SIDES,
  MAX_PIXEL_LIGHTS,
  tierOf,
  type ReadTiers,
  type Sourced,
  type SourcedQuality,
  type Tier,
} from '../shared/tier.ts'
import { ANDROID_SECTION, readUnrealBuild } from './read-build.ts'
import {
  ANDROID_LEVELS,
  CINE_LEVEL,
  CSM_SIZE,
  LIGHT,
  MAX_DISTANCE_SCALE,
  POINT_LIGHTS,
  STOCK_PROFILES,
  STOCK_VARIABLES,
} from './stock.ts'
import { converted, type Convert } from './values.ts'

const PROFILE = / DeviceProfile$/i
/** Any Android profile but the platform's own and its buckets. */
const GPU_PROFILE = /^Android_(?!(Low|Mid|High|Epic)$)/i
const LEVEL = /^ShadowQuality@(\d+|Cine)$/i
/** In rising priority. All of them override a scalability level, and a device profile overrides them. */
export const PROJECT_SECTIONS = ['/script/engine.renderersettings', 'systemsettings', 'consolevariables']
const ANDROID_STARTS = ['android_mid', 'android', 'android_low', 'android_high', 'shadowquality@1']
/** Files whose names start so are applied in this order, then the engine's own for Android, then any other. */
const EARLY_LAYERS = [/^Base/i, /^Default/i]

export const MOVE_TO_ANDROID = 'Copy the levels into Config/Android/AndroidScalability.ini, which is applied last.'

export function isUnrealConfig(text: string): boolean {
  return /^[ \t]*\[[ \t]*([^\s\]][^\]\r\n]*[ \t]DeviceProfile|\w+Quality@\w+|\/Script\/[^\]\s]*|SystemSettings|ConsoleVariables)[ \t]*\]/im.test(
    text,
  )
}

function layerOf(fileName: string): number {
  return [...EARLY_LAYERS, /^/].findIndex((layer) => layer.test(fileName))
}

/** Later layers override earlier ones, in whatever order they were named. */
export function inLayerOrder<File extends EngineFile>(files: File[]): File[] {
  return [...files].sort((a, b) => layerOf(a.name) - layerOf(b.name))
}

/** Whether the engine's own AndroidScalability.ini is applied over this file's level. */
export function losesOnAndroid(fileName: string, levelName: string): boolean {
  return layerOf(fileName) < EARLY_LAYERS.length && stockOf(levelName) !== CINE_LEVEL
}

function stockOf(levelName: string): Entries {
  return ANDROID_LEVELS[Number(levelName.split('@')[1])] ?? CINE_LEVEL
}

/** The entries of a scalability level that Android overrides, each paired with the engine's entry that wins. */
function overruledIn({ name, entries }: ConfigSection): [own: Entry, stock: Entry][] {
  return [...stockOf(name)].flatMap(([key, stock]): [Entry, Entry][] => {
    const own = entries.get(key)
    return own && losesOnAndroid(own.file!, name) ? [[own, stock]] : []
  })
}

/** `layers` is in rising priority. */
function lookUp(layers: Entries[], key: string): Entry | undefined {
  return layers.reduce<Entry | undefined>((found, layer) => layer.get(key.toLowerCase()) ?? found, undefined)
}

/** A profile and those that it inherits from, the root first. `missing` is a base that is in none of the files. */
function lineageOf(config: Config, profile: ConfigSection): { lineage: ConfigSection[]; missing?: string } {
  const lineage = [profile]
  for (;;) {
    const name = lineage[0].entries.get('baseprofilename')?.value
    if (!name) return { lineage }
    const base = config.get(`${name} DeviceProfile`.toLowerCase())
    if (!base) return { lineage, missing: name }
    if (lineage.includes(base)) throw new InputError(`${profile.file}: the profile ${name} inherits from itself`)
    lineage.unshift(base)
  }
}

function qualityOf(variable: (key: string, convert: Convert) => Sourced<number>): SourcedQuality {
  const filter = variable('r.ShadowQuality', wholeOf)
  const [limit] = ['r.Shadow.CSM.MaxCascades', 'r.Shadow.CSM.MaxMobileCascades']
    .map((key) => variable(key, wholeOf))
    .sort((a, b) => a.value - b.value)
  const cascades = Math.max(1, Math.min(LIGHT.cascades, limit.value)) as Quality['cascades']
  const scale = variable('r.Shadow.DistanceScale', numberOf)
  const points = variable(POINT_LIGHTS, wholeOf)
  return {
    engine: assumed('unreal', 'the mobile renderer, whatever platform the tier is for'),
    shadows: limit.value === 0 ? { ...limit, value: false } : { ...filter, value: filter.value > 0 },
    mapSize: variable(CSM_SIZE, (key, text) => wholeOf(key, text, MAP_SIDES)),
    depthBits: assumed(16, 'older iOS versions use 32'),
    cascades: { ...limit, value: cascades, note: `${limit.note}, if the light asks for as many` },
    splits: assumed(null, 'they are set on the light, in the level'),
    distance: assumed(
      Math.round(LIGHT.distanceMetres * Math.min(MAX_DISTANCE_SCALE, scale.value) * 100) / 100,
      `${LIGHT.distanceMetres} m on the light, in the level, times ${scale.note}`,
    ),
    taps: assumed(4, "the default 3×3 kernel, which is set in the platform's material quality"),
    pixelLights: {
      ...points,
      value: Math.min(MAX_PIXEL_LIGHTS, 1 + points.value),
      note: `the sun and ${points.note}`,
    },
    castingLights: assumed('brightest-directional', 'mobile spot and point shadows are not modelled'),
  }
}

/** The level that `sg.ShadowQuality` picks, as a phone gets it. */
function pickedLevel(config: Config, choice: number): Entries[] {
  const name = `shadowquality@${choice < ANDROID_LEVELS.length ? choice : 'cine'}`
  const own = config.get(name)
  const overruled = new Map(own && overruledIn(own).map(([, stock]) => [stock.key.toLowerCase(), stock]))
  return own ? [stockOf(name), own.entries, overruled] : [stockOf(name)]
}

interface TierSource extends Pick<ConfigSection, 'name' | 'file'> {
  /** The entries of the tier's own sections. */
  own: Entries[]
  /** The layers that override a scalability level, in rising priority. */
  explicit: Entries[]
  /** Set if the tier is a scalability level. That is read as it is written, without Android's overrides. */
  level?: ConfigSection
}

function tierFrom(config: Config, version: number | undefined, { name, file, own, explicit, level }: TierSource): Tier {
  const files = new Set([file!])
  const use = (entry: Entry, convert: Convert): Sourced<number> => {
    files.add(entry.file ?? file!)
    return converted(entry, convert)
  }
  const choice = level ? undefined : use(lookUp([STOCK_VARIABLES, ...explicit], 'sg.ShadowQuality')!, wholeOf)
  const levelLayers = level ? [stockOf(level.name), level.entries] : pickedLevel(config, choice!.value)
  const quality = qualityOf((key, convert) => {
    const entry = lookUp([STOCK_VARIABLES, ...levelLayers, ...explicit], key)!
    const sourced = use(entry, convert)
    if (!choice || entry !== lookUp(levelLayers, key)) return sourced
    const basis = choice.basis === 'read' ? sourced.basis : 'assumed'
    return { ...sourced, basis, note: `${sourced.note}, through ${choice.note}` }
  })
  const written = own.flatMap((entries) => [...entries.values()]).filter((entry) => entry.file && entry.value !== '')
  const settings = entriesLike(
    /shadow|csm|^BaseProfileName$/i,
    written.map(({ key, value }) => [key, value]),
  )
  const layers = [config.get(ANDROID_SECTION)?.entries ?? new Map(), ...explicit]
  const build = readUnrealBuild(
    (key) => {
      const entry = lookUp(layers, key)
      files.add(entry?.file ?? file!)
      return entry
    },
    GPU_PROFILE.test(name),
    version,
  )
  return tierOf({ name, files: [...files], settings }, quality, build)
}

function note(code: string, subject: string, message: string): Finding {
  return { code, severity: 'info', subject, message }
}

function overruledFindings(levels: ConfigSection[], areTiers: boolean): Finding[] {
  const lost = levels
    .flatMap(overruledIn)
    .filter(([own, stock]) => converted(own, numberOf).value !== Number(stock.value))
    .map(([own]) => own)
  if (lost.length === 0) return []
  const keys = someOf([...new Set(lost.map(({ key }) => key))])
  const shown = areTiers ? 'The levels are shown as you wrote them.' : "The engine's values are shown."
  const message = `On Android the engine's own AndroidScalability.ini overrides this file's ${keys}. ${shown}`
  return [
    { ...note('setting-overridden', lost[0].file!, message), severity: 'warning', fix: { text: MOVE_TO_ANDROID } },
  ]
}

/** Settings that do not do what their names suggest, or what the picture shows. */
function pitfallFindings(tiers: Tier[], project: Entries[]): Finding[] {
  const findings: Finding[] = []
  const sets = ({ settings }: Tier, key: string): boolean =>
    Object.keys(settings).some((own) => own.toLowerCase() === key.toLowerCase())
  const misled = tiers.filter((tier) => sets(tier, 'r.Shadow.MaxResolution') && !sets(tier, CSM_SIZE))
  if (misled.length > 0) {
    const names = someOf(misled.map(({ name }) => name))
    const message = `r.Shadow.MaxResolution, set in ${names}, does not size the sun's cascades; ${CSM_SIZE} does.`
    findings.push(note('setting-has-no-effect', misled[0].files[0], message))
  }
  const movable = lookUp(project, 'r.Mobile.AllowMovableDirectionalLights')
  if (movable && /^(false|0)$/i.test(movable.value)) {
    const message = `${movable.key} is off, so on phones only a stationary sun casts, and only from movable objects. Every caster is drawn here.`
    findings.push({ ...note('setting-not-modelled', movable.file!, message), severity: 'warning' })
  }
  return findings
}

/** Each file overrides those before it. `version` is the engine's major one, where the project's file gives it. */
export function readUnreal(files: EngineFile[], version?: number): ReadTiers {
  const config = readConfig(STOCK_PROFILES, files)
  const sectionsLike = (pattern: RegExp): ConfigSection[] =>
    [...config.values()].filter(({ name, file }) => file !== null && pattern.test(name))
  const [profiles, levels] = [sectionsLike(PROFILE), sectionsLike(LEVEL)]
  within(files[0].name, () => checkTierCount(Math.max(profiles.length, levels.length)))
  const projectSections = PROJECT_SECTIONS.flatMap((name) => config.get(name) ?? [])
  const project = projectSections.map(({ entries }) => entries)

  const tiersByMissingBase = new Map<string, Tier[]>()
  const tiers = profiles.map((profile): Tier => {
    const { lineage, missing } = lineageOf(config, profile)
    const tier = tierFrom(config, version, {
      name: profile.name.replace(PROFILE, ''),
      file: profile.file,
      own: [profile.entries, profile.variables],
      explicit: [...project, ...lineage.map(({ variables }) => variables)],
    })
    if (missing) addTo(tiersByMissingBase, missing, tier)
    const platform = lookUp(
      lineage.map(({ entries }) => entries),
      'DeviceType',
    )?.value
    return platform && platform.toLowerCase() !== 'android' ? { ...tier, excluded: true } : tier
  })
  // Where profiles say what phones get, the levels and the project's settings are already in them.
  const androidProfile = tiers.find(({ name }) => /^android/i.test(name))
  if (!androidProfile) {
    tiers.push(
      ...levels.map((level) => tierFrom(config, version, { ...level, own: [level.entries], explicit: project, level })),
    )
  }
  const named = (name: string): Tier | undefined => tiers.find((tier) => tier.name.toLowerCase() === name)
  let start = ANDROID_STARTS.map(named).find(Boolean) ?? androidProfile
  const findings = start
    ? [
        note(
          'android-tier-assumed',
          start.files[0],
          `Unreal picks a phone's tier by its GPU; ${start.name} is assumed.`,
        ),
      ]
    : []
  if (!androidProfile && levels.length === 0 && (project.length > 0 || profiles.length === 0)) {
    const { name = 'default', file = files[0].name } = projectSections.at(0) ?? {}
    tiers.push((start = tierFrom(config, version, { name, file, own: project, explicit: project })))
  }
  for (const [base, derived] of tiersByMissingBase) {
    const message = `The base of ${someOf(derived.map(({ name }) => name))}, ${base}, is in none of these files, so defaults are assumed for it.`
    findings.push(note('base-profile-missing', derived[0].files[0], message))
  }
  return {
    tiers: tiers.map((tier) => ({ ...tier, android: tier === start })),
    findings: [...findings, ...overruledFindings(levels, !androidProfile), ...pitfallFindings(tiers, project)],
  }
}
