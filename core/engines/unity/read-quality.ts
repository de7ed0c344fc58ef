/** Unity's QualitySettings.asset, and the parts of GraphicsSettings.asset that decide how its levels are drawn. */
import { InputError, within } from '../../base/errors.ts'
import type { Finding } from '../../base/finding.ts'
import { someOf } from '../../base/names.ts'
import { choiceOf, unexpected, wholeOf, type EngineFile } from '../../formats/settings/engine-file.ts'
import { guidAt, readUnityObject, type UnityObject } from '../../formats/settings/unity-asset.ts'
import {
  assumed,
  checkTierCount,
  MAX_PIXEL_LIGHTS,
  read,
  tierOf,
  type ReadTiers,
  type SourcedQuality,
  type Tier,
} from '../shared/tier.ts'
import { unityBuiltIn } from './built-in.ts'
import { distanceAt, pixelLightsOf, quotedFields, readField, shadowFields, splitsAt } from './read-fields.ts'
import { isUrpAsset, readUrpAsset, stockUrp } from './read-urp.ts'

interface Graphics {
  /** For levels that name no pipeline of their own. */
  defaultGuid: string | undefined
  /** The built-in pipeline's settings for GLES 3 phones, where the project has changed them. */
  android: UnityObject | undefined
}

export interface UnityQuality {
  /** The pipeline assets that the levels use. */
  guids: string[]
  /** `assets` has those of them that were found, by GUID. */
  tiers: (assets: Map<string, EngineFile>) => ReadTiers
}

/** `BuildTargetGroup.Android`, `GraphicsTier.Tier2` and `RenderingPath.DeferredShading`. */
const [ANDROID, GLES3_TIER, DEFERRED] = ['7', '1', '3']

/**
 * `knowsPipelines` means that this version of Unity has a render pipeline for each quality level. Such a version always
 * stores `m_CustomRenderPipeline`, so a file without it is truncated.
 */
function readGraphics({ text }: EngineFile, knowsPipelines: boolean): Graphics {
  const graphics = readUnityObject(text, 'GraphicsSettings', knowsPipelines ? 'm_CustomRenderPipeline' : undefined)
  if (graphics.list('m_TierSettings').some(({ fields }) => !fields.get('m_Automatic'))) {
    throw unexpected("a graphics tier's m_Automatic", undefined, '')
  }
  const android = graphics.list('m_TierSettings').find(({ fields }) => {
    const [target, tier, automatic] = ['m_BuildTarget', 'm_Tier', 'm_Automatic'].map((key) => fields.get(key))
    return target === ANDROID && tier === GLES3_TIER && automatic === '0'
  })
  return { defaultGuid: guidAt(graphics, 'm_CustomRenderPipeline'), android: android?.child('m_Settings') }
}

function filteringOf(level: UnityObject, android?: UnityObject): Pick<SourcedQuality, 'cascades' | 'splits' | 'taps'> {
  const cascaded = android?.fields.get('useCascadedShadowMaps')
  if (cascaded === '0') {
    const note = 'useCascadedShadowMaps: 0 for Android in GraphicsSettings'
    return { cascades: read(1, note), splits: read(null, note), taps: read(1, note) }
  }
  const cascades = readField(level, 'shadowCascades', (key, text) => choiceOf(key, text, { 0: 1, 1: 1, 2: 2, 4: 4 }))
  const soft = `${quotedFields(level, 'shadows')}; a soft sun takes 9 taps on phones with Cascaded Shadows on`
  const needsSwitch = cascades.value > 1 && !cascaded
  return {
    cascades: needsSwitch ? assumed(cascades.value, `${cascades.note}, with Cascaded Shadows on`) : cascades,
    splits: splitsAt(level, `shadowCascade${cascades.value}Split`, unityBuiltIn, cascades.value),
    taps:
      level.fields.get('shadows') === '2'
        ? (cascaded ? read : assumed)(9, soft)
        : read(1, quotedFields(level, 'shadows')),
  }
}

function lightRulesOf(level: UnityObject, android?: UnityObject): SourcedQuality {
  const path = android?.fields.get('renderingPath')
  if (path === DEFERRED) {
    const note = 'renderingPath: 3 for Android in GraphicsSettings; deferred is drawn here as forward, for each pixel'
    return { pixelLights: assumed(MAX_PIXEL_LIGHTS, note), castingLights: read('all', note) }
  }
  const count = wholeOf('pixelLightCount', level.fields.get('pixelLightCount'))
  return {
    pixelLights: pixelLightsOf(count, quotedFields(level, 'pixelLightCount')),
    castingLights: assumed(
      'brightest-directional',
      'the forward path, with no shader that asks for fullforwardshadows',
    ),
  }
}

function builtInQuality(level: UnityObject, graphics: Graphics | undefined): SourcedQuality {
  return {
    engine: graphics
      ? read('unity-builtin', 'neither the level nor GraphicsSettings names a render pipeline')
      : assumed('unity-builtin', 'the level names no render pipeline, and GraphicsSettings.asset was not found'),
    shadows: readField(level, 'shadows', (key, text) => choiceOf(key, text, [false, true, true])),
    resolution: readField(level, 'shadowResolution', (key, text) =>
      choiceOf(key, text, ['low', 'medium', 'high', 'very-high']),
    ),
    depthBits: assumed(16, 'Unity picks the format for the device'),
    distance: distanceAt(level, 'shadowDistance'),
    ...(level.fields.has('shadowProjection') && {
      fit: readField(level, 'shadowProjection', (key, text) => choiceOf(key, text, ['close', 'stable'])),
    }),
    ...filteringOf(level, graphics?.android),
    ...lightRulesOf(level, graphics?.android),
  }
}

/** Phones go by their platform's default. `m_CurrentQuality` is only what the editor shows. */
function androidIndex(settings: UnityObject, names: string[], subject: string): [number, Finding[]] {
  const { fields } = settings.child('m_PerPlatformDefaultQuality')
  const indexAt = (key: string, text?: string): number => wholeOf(key, text, { max: names.length - 1 })
  if (fields.has('Android')) return [indexAt("Android's default level", fields.get('Android')), []]
  const [whose, text] = fields.has('iPhone')
    ? ["the iPhone's", fields.get('iPhone')]
    : ["the editor's", settings.fields.get('m_CurrentQuality')]
  const index = indexAt(`${whose} level`, text)
  const message = `m_PerPlatformDefaultQuality has no entry for Android, so ${whose} level, ${names[index]}, is assumed.`
  return [index, [{ code: 'android-tier-assumed', severity: 'warning', subject, message }]]
}

function unresolved(subject: string, guid: string, names: string[], asset: EngineFile | undefined): Finding {
  const cause = asset ? `is ${asset.name}, which is not a URP asset` : 'was not found'
  return {
    code: 'pipeline-unresolved',
    severity: 'warning',
    subject,
    message: `The render pipeline of ${someOf(names)} (guid ${guid}) ${cause}. Its values rule, so a new URP asset's are assumed.`,
    ...(!asset && { fix: { text: "Open the project's folder, or add the asset with its .meta file beside it." } }),
  }
}

function cascadeCaveat(subject: string, tiers: Tier[]): Finding[] {
  const names = tiers
    .filter(({ patch }) => patch['quality.engine'] === 'unity-builtin' && patch['quality.shadows'])
    .filter(({ patch }) => patch['quality.cascades'] !== 1 || patch['quality.taps'] !== 1)
    .map(({ name }) => name)
  if (names.length === 0) return []
  return [
    {
      code: 'cascaded-shadows-assumed',
      severity: 'info',
      subject,
      message: `The cascades and soft shadows of ${someOf(names)} need Cascaded Shadows in Android's Graphics tier settings. That is assumed, but Unity's manual says that phones go without it, so check.`,
      fix: { text: 'If it is off, the sun has one hard cascade', patch: { 'quality.cascades': 1, 'quality.taps': 1 } },
    },
  ]
}

/**
 * The per-platform defaults come last in the file, so their presence shows that no level was cut off. Unity writes `{}`
 * where there are none.
 */
function readLevels({ text }: EngineFile): UnityObject {
  const settings = readUnityObject(text, 'QualitySettings', 'm_QualitySettings')
  const defaults = 'm_PerPlatformDefaultQuality'
  if (!/[:{]/.test(settings.fields.get(defaults) ?? '')) throw unexpected(defaults, undefined, '')
  const { length } = settings.list('m_QualitySettings')
  if (length === 0) throw new InputError('there are no quality levels')
  checkTierCount(length)
  return settings
}

export function isGraphicsSettings(text: string): boolean {
  return /^[ \t]*GraphicsSettings:/m.test(text)
}

export function readUnityQuality(file: EngineFile, graphicsFile?: EngineFile): UnityQuality {
  const settings = within(file.name, () => readLevels(file))
  const entries = settings.list('m_QualitySettings')
  const knowsPipelines = entries.some(({ fields }) => fields.has('customRenderPipeline'))
  const graphics = graphicsFile && within(graphicsFile.name, () => readGraphics(graphicsFile, knowsPipelines))
  const levels = entries.map((level, index) => {
    const name = level.fields.get('name') || `Level ${index}`
    const place = `${file.name}: ${name}`
    return {
      level,
      name,
      place,
      guid: within(place, () => guidAt(level, 'customRenderPipeline')) ?? graphics?.defaultGuid,
    }
  })
  const guids = [...new Set(levels.flatMap(({ guid }) => guid ?? []))]
  const names = levels.map(({ name }) => name)
  const [android, androidFindings] = within(file.name, () => androidIndex(settings, names, file.name))

  const tiers = (assets: Map<string, EngineFile>): ReadTiers => {
    const findings = [...androidFindings]
    const pipelines = new Map(
      guids.map((guid) => {
        const asset = assets.get(guid)
        const urp = asset && isUrpAsset(asset.text) ? readUrpAsset(asset) : undefined
        const users = levels.filter((level) => level.guid === guid).map(({ name }) => name)
        findings.push(...(urp?.findings ?? [unresolved(file.name, guid, users, asset)]))
        return [guid, urp]
      }),
    )
    const all = levels.map(({ level, name, place, guid }, index): Tier => {
      const urp = guid === undefined ? undefined : pipelines.get(guid)
      const quality =
        guid === undefined
          ? within(place, () => builtInQuality(level, graphics))
          : (urp?.quality ?? stockUrp(`the pipeline asset ${guid} could not be read`))
      const files = urp ? [file.name, urp.file] : [file.name]
      const own = { ...shadowFields(level), ...urp?.settings }
      return { ...tierOf({ name, files, settings: own }, quality), android: index === android }
    })
    return { tiers: all, findings: [...findings, ...(graphics?.android ? [] : cascadeCaveat(file.name, all))] }
  }
  return { guids, tiers }
}
