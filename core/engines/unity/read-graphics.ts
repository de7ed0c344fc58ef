/** The parts of GraphicsSettings.asset that decide how a project's quality levels are drawn. */
import { unexpected, type EngineFile } from '../../formats/settings/engine-file.ts'
import { guidAt, readUnityObject, type UnityObject } from '../../formats/settings/unity-asset.ts'

export interface Graphics {
  /** For levels that name no pipeline of their own. */
  defaultGuid: string | undefined
  /** The built-in pipeline's settings for GLES 3 phones, where the project has changed them. */
  android: UnityObject | undefined
}

/** `BuildTargetGroup.Android` and `GraphicsTier.Tier2`. */
const [ANDROID, GLES3_TIER] = ['7', '1']

/**
 * `knowsPipelines` means that this version of Unity has a render pipeline for each quality level. Such a version always
 * stores `m_CustomRenderPipeline`, so a file without it is truncated.
 */
export function readGraphics({ text }: EngineFile, knowsPipelines: boolean): Graphics {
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

export function isGraphicsSettings(text: string): boolean {
  return /^[ \t]*GraphicsSettings:/m.test(text)
}
