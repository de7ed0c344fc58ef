/** A texture's import settings in Unity and Godot, as an Android build gets them. */
import { powerOfTwoAbove, type Size } from '../../base/image.ts'
import type { Filter, TextureFormat } from '../../frame/pass.ts'
import type { TextureImport } from '../../scene/atlas.ts'
import { readConfig } from '../levels/godot/text.ts'
import { UnityValue } from '../levels/unity/value.ts'

type Stored = Pick<TextureImport, 'format' | 'unlisted'>

const UNITY_FILTERS: Filter[] = ['nearest', 'bilinear', 'trilinear']
const UNITY_MAX_SIDE = 2048
/** The player settings' value for ASTC. */
const PROJECT_ASTC = 3
/** ASTC's block sizes, in the order of `TextureImporterFormat`, which lists them from 48 and again from 54. */
const ASTC_SIDES = [4, 5, 6, 8, 10, 12]
/** The block size that Normal, High and Low Quality give. */
const ASTC_BY_QUALITY = [6, 4, 8]
const ETC_FORMATS = [34, 45, 46, 47, 64, 65]
const FULL_FORMATS = [-3, 3, 4, 5]

function astc(side: number): Stored {
  if (side === 4 || side === 6) return { format: `astc${side}x${side}` as TextureFormat }
  return { format: 'astc6x6', unlisted: `ASTC ${side}×${side}` }
}

function storedAs(platform: UnityValue, isAstc: boolean): Stored {
  const format = setting(platform, 'textureFormat').number(-1)
  if (format >= 48 && format <= 59) return astc(ASTC_SIDES[format % 6])
  if (ETC_FORMATS.includes(format)) return { format: 'etc2' }
  if (FULL_FORMATS.includes(format)) return { format: 'rgba8' }
  if (format !== -1) return { format: 'rgba8', unlisted: `Unity's format ${format}` }
  const quality = setting(platform, 'textureCompression').number(1)
  if (quality === 0) return { format: 'rgba8' }
  return isAstc ? astc(ASTC_BY_QUALITY[quality - 1] ?? 6) : { format: 'etc2' }
}

/** A `.spriteatlas` file writes `m_BuildTarget` where a `.meta` file writes `buildTarget`. */
function setting(platform: UnityValue, key: string): UnityValue {
  const plain = platform.field(key)
  return plain.exists ? plain : platform.field(`m_${key[0].toUpperCase()}${key.slice(1)}`)
}

/** Android's tab if it overrides, or else the default tab. */
function androidTab(importer: UnityValue): UnityValue | undefined {
  const tabs = importer.field('platformSettings').items()
  const tabFor = (target: string): UnityValue | undefined =>
    tabs.find((tab) => setting(tab, 'buildTarget').text === target)
  const android = tabFor('Android')
  return android && setting(android, 'overridden').number(0) ? android : tabFor('DefaultTexturePlatform')
}

/** Whether a project's `PlayerSettings` make ASTC the automatic format on Android. Otherwise it is ETC2. */
export function prefersAstc(player: UnityValue): boolean {
  const targets = player.field('m_BuildTargetDefaultTextureCompressionFormat').items()
  const android = targets.find((target) => target.field('m_BuildTarget').text === 'Android') ?? UnityValue.NONE
  // Newer versions keep a list, as little-endian hexadecimal, whose first entry is the default.
  return android.field('m_Format').number(Number(android.field('m_Formats').text.slice(0, 2))) === PROJECT_ASTC
}

/** `importer` is a `TextureImporter`, or the settings of a sprite atlas. */
export function unityTextureImport(source: string, importer: UnityValue, isAstc: boolean): TextureImport {
  const platform = androidTab(importer) ?? UnityValue.NONE
  const packing = atlasPacking(importer)
  const mipmaps = importer.at(packing.exists ? 'textureSettings.generateMipMaps' : 'mipmaps.enableMipMap')
  const bleeds = packing.exists ? packing.field('enableAlphaDilation') : importer.field('alphaIsTransparency')
  return {
    source,
    ...storedAs(platform, isAstc),
    mipmaps: mipmaps.number(0) !== 0,
    filter: UNITY_FILTERS[importer.at('textureSettings.filterMode').number(1)] ?? 'bilinear',
    alpha: bleeds.number(0) ? 'bled' : 'straight',
    maxSide: Math.max(32, setting(platform, 'maxTextureSize').number(UNITY_MAX_SIDE)),
    ...(packing.field('enableTightPacking').number(0) !== 0 && { packsTightly: true }),
  }
}

/** A sprite atlas's packing settings, which Unity 2017 had another name for. */
export function atlasPacking(importer: UnityValue): UnityValue {
  const packing = importer.field('packingSettings')
  return packing.exists ? packing : importer.field('packingParameters')
}

/** Unity leaves a sprite uncompressed if its size does not suit: ETC2 takes multiples of 4, and mipmaps powers of 2. */
export function unityImportAt(settings: TextureImport, { width, height }: Size): TextureImport {
  const suits = (side: number): boolean =>
    settings.mipmaps ? side === powerOfTwoAbove(side) : settings.format !== 'etc2' || side % 4 === 0
  if (settings.format === 'rgba8' || (suits(width) && suits(height))) return settings
  return { ...settings, format: 'rgba8', unlisted: undefined, sizeForbidsCompression: true }
}

/** The values of `compress/mode` that stay compressed on the GPU: VRAM Compressed, and Basis Universal. */
const GODOT_COMPRESSED = [2, 4]

/** Undefined for an image that is not imported as a texture. In Godot 4 the filter belongs to the node. */
export function godotTextureImport(source: string, text: string): TextureImport | undefined {
  const config = readConfig(text)
  const params = config.get('params')
  if (config.get('remap')?.get('importer') !== 'texture' || !params) return undefined
  const isCompressed = GODOT_COMPRESSED.includes(params.get('compress/mode') as number)
  const isOn = (key: string): boolean => params.get(key) === true
  return {
    source,
    format: !isCompressed ? 'rgba8' : isOn('compress/high_quality') ? 'astc4x4' : 'etc2',
    mipmaps: isOn('mipmaps/generate') || isOn('flags/mipmaps'),
    ...(params.has('flags/filter') && { filter: isOn('flags/filter') ? 'trilinear' : 'nearest' }),
    alpha: isOn('process/premult_alpha') ? 'premultiplied' : isOn('process/fix_alpha_border') ? 'bled' : 'straight',
  }
}
