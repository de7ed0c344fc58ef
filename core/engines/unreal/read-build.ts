/** What Unreal's settings give an Android build besides its shadows. */
import { numberOf, wholeOf } from '../../formats/settings/engine-file.ts'
import type { Entry } from '../../formats/settings/unreal-config.ts'
import type { Build } from '../../params/build.ts'
import type { Api } from '../../params/conditions.ts'
import { assumed, msaaOf, read, renderScaleOf, type Sourced, type SourcedBuild } from '../shared/tier.ts'
import { CONTENT_SCALE, DISABLES_VULKAN } from './stock.ts'
import { converted } from './values.ts'

export const ANDROID_SECTION = '/script/androidruntimesettings.androidruntimesettings'

/** The winning entry of a console variable, or of a key in the project's Android section. */
type Setting = (key: string) => Entry | undefined

/** The height of the frame at a content scale of 1. */
const HEIGHTS = { landscape: 720, portrait: 1280 }
/** The value of `r.Mobile.AntiAliasing` for MSAA. */
const MSAA_METHOD = 3

function numberAt(setting: Setting, key: string, stock: number, convert = numberOf): Sourced<number> {
  return converted(setting(key) ?? { key, value: String(stock), file: null }, convert)
}

/**
 * With both APIs in the build, a phone's own profile chooses. The engine's profiles for Android and its buckets disable
 * Vulkan, and those below them for each recent GPU enable it again.
 */
function apiOf(setting: Setting, isGpuProfile: boolean, isUnreal4: boolean): Sourced<Api> {
  const [vulkan, gles] = [numberAt(setting, 'bSupportsVulkan', 1), numberAt(setting, 'bBuildForES31', 1)]
  if (vulkan.value === 0) return { ...vulkan, value: 'gles' }
  if (gles.value === 0) return { ...gles, value: 'vulkan' }
  const disabled = numberAt(setting, DISABLES_VULKAN, 0)
  if (isGpuProfile && disabled.value !== 0) return { ...disabled, value: 'gles' }
  if (vulkan.basis === 'assumed' && isUnreal4)
    return assumed('gles', 'Unreal 4 leaves Vulkan out unless bSupportsVulkan is set')
  return assumed('vulkan', `${vulkan.note}; the engine's profiles enable it for recent GPUs`)
}

/** Unreal 4 has one variable for it. Unreal 5 has a method and a count. */
function samplesOf(setting: Setting, isUnreal4: boolean): Sourced<number> {
  if (isUnreal4) return numberAt(setting, 'r.MobileMSAA', 1, wholeOf)
  const method = numberAt(setting, 'r.Mobile.AntiAliasing', 0, wholeOf)
  if (method.basis === 'assumed') return assumed(1, 'r.Mobile.AntiAliasing is not set')
  if (method.value !== MSAA_METHOD) return { ...method, value: 1 }
  const count = numberAt(setting, 'r.MSAACount', 4, wholeOf)
  return { ...count, note: `${method.note} and ${count.note}` }
}

function orientationOf(setting: Setting): Sourced<Build['orientation']> {
  const entry = setting('Orientation')
  if (!entry) return assumed('landscape', "Orientation=SensorLandscape, the engine's default")
  const note = `${entry.key}=${entry.value}`
  if (/portrait/i.test(entry.value)) return read('portrait', note)
  return /landscape/i.test(entry.value)
    ? read('landscape', note)
    : assumed('landscape', `${note}, which follows how the phone is held`)
}

/** A content scale of 0 draws at the screen's own size. */
function sideLimitOf(setting: Setting, orientation: Build['orientation']): SourcedBuild {
  const scale = numberAt(setting, CONTENT_SCALE, 1)
  if (scale.value === 0) return {}
  const height = { ...scale, value: Math.ceil(scale.value * HEIGHTS[orientation]) }
  return orientation === 'portrait' ? { longSide: height } : { shortSide: height }
}

/** `isGpuProfile` is false for a tier that phones reach only through the profiles that are based on it. */
export function readUnrealBuild(setting: Setting, isGpuProfile: boolean, version?: number): SourcedBuild {
  const isUnreal4 = version ? version < 5 : setting('r.MobileMSAA') !== undefined && !setting('r.Mobile.AntiAliasing')
  const percentage = numberAt(setting, 'r.ScreenPercentage', 100, (key, text) => numberOf(key, text, { min: -1 }))
  const [hdr, orientation] = [numberAt(setting, 'r.MobileHDR', 1), orientationOf(setting)]
  return {
    'phone.api': apiOf(setting, isGpuProfile, isUnreal4),
    'phone.renderScale': renderScaleOf({ ...percentage, value: percentage.value > 0 ? percentage.value / 100 : 1 }),
    'phone.msaa': msaaOf(samplesOf(setting, isUnreal4)),
    colorSpace: { ...hdr, value: hdr.value === 0 ? 'gamma' : 'linear' },
    orientation,
    ...sideLimitOf(setting, orientation.value),
  }
}
