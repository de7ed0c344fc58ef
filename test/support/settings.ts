/** Engine settings files in the form that their editors save, and the same readers that open them from disk. */
import { qualityOfPatch } from '../../core/engines/shared/tier.ts'
import { importSettings } from '../../main/import/settings/settings.ts'
import { folderWith, type Files } from './fixtures.ts'

export const unityAsset = (body: string) => `%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!47 &1\n${body}`

export const unityLevel = (name: string, pipeline = '{fileID: 0}') => `  - serializedVersion: 2
    name: ${name}
    pixelLightCount: 2
    shadows: 2
    shadowResolution: 1
    shadowProjection: 0
    shadowCascades: 2
    shadowDistance: 35
    shadowCascade2Split: 0.33333334
    shadowCascade4Split: {x: 0.06666667, y: 0.2,
      z: 0.46666667}
    customRenderPipeline: ${pipeline}
`

export const unityQuality = (levels: string[], android = 1) =>
  unityAsset(`QualitySettings:
  m_CurrentQuality: 0
  m_QualitySettings:
${levels.join('')}  m_PerPlatformDefaultQuality:
    Android: ${android}
    iPhone: 0
`)

export const URP_ASSET = unityAsset(`MonoBehaviour:
  m_Script: {fileID: 11500000, guid: bf2edee5c58d82540a51f03df9d42094, type: 3}
  m_Name: Phone
  k_AssetVersion: 11
  m_MainLightRenderingMode: 1
  m_MainLightShadowsSupported: 1
  m_MainLightShadowmapResolution: 1024
  m_AdditionalLightsRenderingMode: 1
  m_AdditionalLightsPerObjectLimit: 2
  m_AdditionalLightShadowsSupported: 1
  m_AdditionalLightsShadowmapResolution: 2048
  m_AdditionalLightsShadowResolutionTierHigh: 512
  m_ShadowDistance: 25
  m_ShadowCascadeCount: 3
  m_Cascade2Split: 0.25
  m_Cascade3Split: {x: 0.15, y: 0.4}
  m_Cascade4Split: {x: 0.067, y: 0.2, z: 0.467}
  m_SoftShadowsSupported: 1
  m_ConservativeEnclosingSphere: 1
  m_SoftShadowQuality: 3
  m_UseSRPBatcher: 1
  m_ShaderVariantLogLevel: 0
`)

export const godotProject = (version: number, ...lines: string[]) =>
  `; A comment\nconfig_version=${version}\n\n[application]\n\nconfig/name="Two\nlines"\nkeys={\n"a": [1]\n}\n\n[rendering]\n\n${lines.join('\n')}\n`

export const unrealProfile = (name: string, ...lines: string[]) => `[${name} DeviceProfile]\n${lines.join('\n')}\n`

export const GODOT_3_SIZE = 'quality/directional_shadow/size'
export const GODOT_4_SIZE = 'lights_and_shadows/directional_shadow/size'

/** One of each kind, as its title, its file's name and its text. */
export const SETTINGS_SAMPLES: [title: string, name: string, text: string][] = [
  ['Unity built-in', 'QualitySettings.asset', unityQuality(['Low', 'Medium', 'High'].map((name) => unityLevel(name)))],
  ['URP', 'Phone.asset', URP_ASSET],
  ['Godot 3', 'project.godot', godotProject(4, `${GODOT_3_SIZE}.mobile=1024`, `${GODOT_3_SIZE}.Android=512`)],
  ['Godot 4', 'project.godot', godotProject(5, `${GODOT_4_SIZE}=8192`, `${GODOT_4_SIZE}.android=1024`)],
  [
    'Unreal profiles',
    'DefaultDeviceProfiles.ini',
    unrealProfile('Android', '+CVars=r.Shadow.MaxCSMResolution=512', '+CVars=r.Shadow.CSM.MaxCascades=0') +
      unrealProfile('Android_Mid', 'BaseProfileName=Android', '-CVars=sg.ShadowQuality=1', '+CVars=sg.ShadowQuality=2'),
  ],
  [
    'Unreal levels',
    'AndroidScalability.ini',
    '[ShadowQuality@1]\nr.Shadow.DistanceScale=0.5\n[ShadowQuality@2]\nr.ShadowQuality=0\n',
  ],
  ['Unreal project', 'DefaultEngine.ini', '[/Script/Engine.RendererSettings]\nr.Shadow.CSM.MaxMobileCascades=1\n'],
]

/** Opens the folder that holds the files. */
export function openProjectOf(files: Files) {
  return importSettings([folderWith(files)()])
}

export function openFile(name: string, content: Files[string]) {
  return importSettings([folderWith({ [name]: content })(name)])
}

export async function qualitiesIn(name: string, text: string) {
  return (await openFile(name, text)).tiers.map(({ patch }) => qualityOfPatch(patch))
}

/** `fields` replace those of a project that is fixed to landscape, in linear space, with no lists of its own. */
export const unityPlayer = (fields: Record<string, string | number> = {}) =>
  unityAsset(
    `PlayerSettings:\n  productName: Not: valid: YAML\n${Object.entries({
      defaultScreenOrientation: 3,
      m_ActiveColorSpace: 1,
      m_BuildTargetBatching: '[]',
      ...fields,
    })
      .map(([key, value]) => `  ${key}: ${value}\n`)
      .join('')}`,
  )
