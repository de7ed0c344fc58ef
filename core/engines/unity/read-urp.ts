/** A Universal Render Pipeline asset. */
import { within } from '../../base/errors.ts'
import type { Finding } from '../../base/finding.ts'
import { choiceOf, unexpected, wholeOf, type EngineFile } from '../../formats/settings/engine-file.ts'
import { readUnityObject, type UnityObject } from '../../formats/settings/unity-asset.ts'
import type { Quality } from '../../params/quality.ts'
import { assumed, MAP_SIDES, read, type Sourced, type SourcedQuality } from '../shared/tier.ts'
import { distanceAt, pixelLightsOf, quotedFields, readField, shadowFields, splitsAt } from './read-fields.ts'
import { unityUrp } from './urp.ts'

export interface UrpAsset {
  file: string
  name: string
  quality: SourcedQuality
  settings: Record<string, string>
  findings: Finding[]
}

const MAIN_SIZE = 'm_MainLightShadowmapResolution'
const ATLAS_SIZE = 'm_AdditionalLightsShadowmapResolution'
const HIGH_TILE = 'm_AdditionalLightsShadowResolutionTierHigh'
const ADDITIONAL_MODE = 'm_AdditionalLightsRenderingMode'
const ADDITIONAL_LIMIT = 'm_AdditionalLightsPerObjectLimit'
const ADDITIONAL_SHADOWS = 'm_AdditionalLightShadowsSupported'
const NEAR_THE_END = 'm_ShaderVariantLogLevel'
const MAIN_KEYS = ['m_MainLightRenderingMode', 'm_MainLightShadowsSupported']

/** From this asset version on, `m_ShadowCascadeCount` holds the count and `m_ShadowCascades` is stale. */
export const FIRST_VERSION_WITH_COUNT = 6

/** The GUID is that of URP's asset script. It comes early in the file, so it identifies a truncated asset too. */
export function isUrpAsset(text: string): boolean {
  return /^[ \t]*m_MainLight(RenderingMode|ShadowmapResolution):|guid: bf2edee5c58d82540a51f03df9d42094/m.test(text)
}

/** A new asset's values, for a tier whose own asset cannot be read. */
export function stockUrp(reason: string): SourcedQuality {
  const stock = <const Value>(value: Value): Sourced<Value> => assumed(value, reason)
  return {
    engine: stock('unity-urp'),
    shadows: stock(true),
    mapSize: stock(2048),
    cascades: stock(1),
    splits: stock(null),
    distance: stock(50),
    taps: stock(1),
    pixelLights: stock(5),
    castingLights: stock('brightest-directional'),
  }
}

function isOn({ fields }: UnityObject, key: string): boolean {
  return choiceOf(key, fields.get(key), [false, true])
}

function cascadesOf(asset: UnityObject): Sourced<Quality['cascades']> {
  const version = wholeOf('k_AssetVersion', asset.fields.get('k_AssetVersion'))
  return version < FIRST_VERSION_WITH_COUNT
    ? readField(asset, 'm_ShadowCascades', (key, text) => choiceOf(key, text, [1, 2, 4]))
    : readField(asset, 'm_ShadowCascadeCount', (key, text) => choiceOf(key, text, { 1: 1, 2: 2, 3: 3, 4: 4 }))
}

function tapsOf(asset: UnityObject): Sourced<Quality['taps']> {
  const soft = quotedFields(asset, 'm_SoftShadowsSupported')
  if (!isOn(asset, 'm_SoftShadowsSupported')) return read(1, soft)
  if (!asset.fields.has('m_SoftShadowQuality'))
    return assumed(4, `${soft}; versions with no m_SoftShadowQuality take 4 taps on phones`)
  return readField(asset, 'm_SoftShadowQuality', (key, text) => choiceOf(key, text, { 1: 4, 2: 9, 3: 16 }))
}

function readAsset({ name: file, text }: EngineFile): UrpAsset {
  const asset = readUnityObject(text, 'MonoBehaviour', MAIN_SIZE)
  const { fields } = asset
  // An asset that was written by hand may leave out what is not read here. Unity's own ends with a line break.
  const isUnitys = fields.has('m_Script')
  if (isUnitys && !/[\r\n]$/.test(text) && !fields.has(NEAR_THE_END)) throw unexpected(NEAR_THE_END, undefined, '')
  const side = (key: string): Sourced<number> => readField(asset, key, (_, value) => wholeOf(key, value, MAP_SIDES))
  const perPixel = choiceOf(ADDITIONAL_MODE, fields.get(ADDITIONAL_MODE), [false, true, false])
  const mainCasts = MAIN_KEYS.every((key) => isOn(asset, key))
  const othersCast = isOn(asset, ADDITIONAL_SHADOWS) && perPixel
  const cascades = cascadesOf(asset)
  const tile = side(fields.has(HIGH_TILE) ? HIGH_TILE : ATLAS_SIZE)
  const quality: SourcedQuality = {
    engine: read('unity-urp', `${file} is a URP asset`),
    shadows: read(
      mainCasts || othersCast,
      quotedFields(asset, ...MAIN_KEYS, ...(mainCasts ? [] : [ADDITIONAL_SHADOWS])),
    ),
    mapSize: side(MAIN_SIZE),
    cascades,
    splits: splitsAt(asset, `m_Cascade${cascades.value}Split`, unityUrp, cascades.value),
    distance: distanceAt(asset, 'm_ShadowDistance'),
    taps: tapsOf(asset),
    pixelLights: perPixel
      ? pixelLightsOf(
          1 + wholeOf(ADDITIONAL_LIMIT, fields.get(ADDITIONAL_LIMIT)),
          `the main light and ${quotedFields(asset, ADDITIONAL_LIMIT)}`,
        )
      : read(1, `the main light alone; ${quotedFields(asset, ADDITIONAL_MODE)}`),
    castingLights: read(
      othersCast ? 'all' : 'brightest-directional',
      quotedFields(asset, ADDITIONAL_MODE, ADDITIONAL_SHADOWS),
    ),
    localMapSize: fields.has(HIGH_TILE) ? assumed(tile.value, `${tile.note}; each light picks its own tier`) : tile,
    localAtlasSize: side(ATLAS_SIZE),
  }
  const findings: Finding[] = []
  // Unity writes `m_UseSRPBatcher` after every field that is read here, so its absence suggests truncation.
  if (quality.taps!.basis === 'assumed' && isUnitys && !fields.has('m_UseSRPBatcher')) {
    findings.push({
      code: 'settings-incomplete',
      severity: 'warning',
      subject: file,
      message: 'The asset ends before the quality of its soft shadows, so it may be cut off. 4 taps are assumed.',
    })
  }
  if (othersCast && !mainCasts) {
    findings.push({
      code: 'urp-main-shadows-off',
      severity: 'warning',
      subject: file,
      message: 'Only spot and point lights cast in this asset, but the main light casts here too, which costs more.',
      fix: { text: "Turn off the main light's own shadows to match." },
    })
  }
  return { file, name: fields.get('m_Name') || file, quality, settings: shadowFields(asset), findings }
}

export function readUrpAsset(file: EngineFile): UrpAsset {
  return within(file.name, () => readAsset(file))
}
