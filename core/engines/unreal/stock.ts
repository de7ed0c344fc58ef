/** What Unreal 5 ships with for Android. Its files lie in the engine's folder, so a project does not hold them. */
import { entriesOf, type Entries } from '../../formats/settings/unreal-config.ts'

export const CSM_SIZE = 'r.Shadow.MaxCSMResolution'
export const POINT_LIGHTS = 'r.MobileNumDynamicPointLights'
export const CONTENT_SCALE = 'r.MobileContentScaleFactor'
export const DISABLES_VULKAN = 'r.Android.DisableVulkanSupport'

/** A new movable directional light. */
export const LIGHT = { cascades: 4, distanceMetres: 400 }
/** The light clamps `r.Shadow.DistanceScale` to this. */
export const MAX_DISTANCE_SCALE = 2

function stock(values: Record<string, number>): Entries {
  return entriesOf(Object.entries(values).map(([key, value]) => ({ key, value: String(value), file: null })))
}

function level(quality: number, cascades: number, side: number, scale: number): Entries {
  return stock({
    'r.ShadowQuality': quality,
    'r.Shadow.CSM.MaxCascades': cascades,
    [CSM_SIZE]: side,
    'r.Shadow.DistanceScale': scale,
  })
}

/**
 * `ShadowQuality@0` to `@3` of the engine's AndroidScalability.ini, which is applied after a project's Default files.
 */
export const ANDROID_LEVELS = [
  level(0, 1, 1024, 0.5),
  level(1, 1, 1024, 0.7),
  level(2, 2, 2048, 1),
  level(2, 3, 2048, 1),
]
/** Only BaseScalability.ini has this one. */
export const CINE_LEVEL = level(5, 10, 4096, 1)

/** The last two are Unreal 4's, and hold wherever those variables exist. */
export const STOCK_VARIABLES = stock({ 'sg.ShadowQuality': 3, 'r.Shadow.CSM.MaxMobileCascades': 2, [POINT_LIGHTS]: 4 })

/** Android's device profile buckets, in the order of `sg.ShadowQuality`, each with the GPU profiles based on it. */
const BUCKETS = {
  Low: 'Adreno4xx Adreno5xx_Low Mali_T6xx Mali_T7xx PowerVR_G6xxx Xclipse_5xx',
  Mid: 'Default Adreno5xx Mali_T8xx Mali_G71 Mali_G72 PowerVR_GT7xxx PowerVR_GE8xxx',
  High: 'Adreno6xx Mali_G76 Mali_G77 Mali_G78 PowerVR_GM9xxx TegraK1',
  Epic: 'Adreno7xx Adreno8xx Mali_G710 Mali_G7xx Mali_G9xx Xclipse_9xx',
}

function profile(name: string, base: string): string {
  return `[Android_${name} DeviceProfile]\nBaseProfileName=${base}`
}

/** The Android profiles of BaseDeviceProfiles.ini, as ini text, since a project's files may remove lines from them. */
export const STOCK_PROFILES = [
  `[Android DeviceProfile]\n+CVars=${CONTENT_SCALE}=1.0\n+CVars=${DISABLES_VULKAN}=1`,
  ...Object.entries(BUCKETS).flatMap(([bucket, gpus], shadowLevel) => [
    `${profile(bucket, 'Android')}\n+CVars=sg.ShadowQuality=${shadowLevel}`,
    `+CVars=${CONTENT_SCALE}=${bucket === 'Low' ? '0.8' : '1.0'}`,
    ...gpus
      .split(' ')
      .flatMap((gpu) => [
        profile(gpu, `Android_${bucket}`),
        profile(`${gpu}_Vulkan`, `Android_${gpu}`),
        `+CVars=${DISABLES_VULKAN}=0`,
      ]),
  ]),
].join('\n')
