/** What the parts of a 3D scene are read with. */
import type { Reference } from '../../../../core/formats/levels/unity/value.ts'
import type { Motion } from '../../../../core/scene/model.ts'
import { ModelBuilder } from '../../model/model-builder.ts'
import { URP_FIELDS } from './left-out.ts'
import { drivenObjects } from './motion.ts'
import type { ProjectFiles } from './project-files.ts'
import type { GameObject, UnityTree } from './tree.ts'

export interface LevelContext {
  project: ProjectFiles
  tree: UnityTree
  builder: ModelBuilder
  driven: Map<GameObject | undefined, Motion>
  /** The project has a render pipeline asset, as for URP. */
  isScriptable: boolean
  /** A light's intensity scales its sRGB colour, which the project then makes linear. */
  hasGammaIntensity: boolean
}

/** The render pipeline asset of the quality level that Android starts on, or else the project's default. */
export async function pipelineOf(project: ProjectFiles): Promise<Reference | undefined> {
  const quality = await project.settings('QualitySettings')
  const level = quality.field('m_QualitySettings').items()[quality.at('m_PerPlatformDefaultQuality.Android').number(0)]
  const own = level?.field('customRenderPipeline').reference
  return own ?? (await project.settings('GraphicsSettings')).field('m_CustomRenderPipeline').reference
}

/** URP puts a script of its own beside each light and camera, which tells the pipeline of a scene with no settings. */
function hasUrpData({ components }: GameObject): boolean {
  return components.some(
    (each) => each.type === 'MonoBehaviour' && URP_FIELDS.some((field) => each.value(field).exists),
  )
}

export async function contextOf(project: ProjectFiles, tree: UnityTree): Promise<LevelContext> {
  const graphics = await project.settings('GraphicsSettings')
  const player = await project.settings('ProjectSettings')
  const isScriptable = graphics.exists ? (await pipelineOf(project)) !== undefined : tree.objects.some(hasUrpData)
  const isLinear = player.field('m_ActiveColorSpace').number(0) === 1
  return {
    project,
    tree,
    builder: new ModelBuilder(project.request.notDrawn),
    driven: drivenObjects(tree.objects),
    isScriptable,
    hasGammaIntensity: isLinear && !isScriptable && graphics.field('m_LightsUseLinearIntensity').number(0) === 0,
  }
}
