/** Finds the mesh that a renderer draws: one of Unity's own, one inside a model, or one stored as text. */
import { basename } from 'node:path'
import { within } from '../../../../core/base/errors.ts'
import type { UnityMesh } from './axes.ts'
import { builtInMesh } from './built-in-meshes.ts'
import { isModel, UNITY_MODEL_EXTENSIONS, type ModelLoader } from './models.ts'
import { isBuiltIn, oncePerAsset, type AssetReference, type ProjectFiles } from './project-files.ts'
import type { SceneObject } from './scene-object.ts'
import { proBuilderMesh, storedMesh } from './stored-mesh.ts'
import type { GameObject } from './tree.ts'

const EXTENSIONS = [...UNITY_MODEL_EXTENSIONS, 'asset', 'mesh', 'prefab']

export type MeshLoader = (object: GameObject, renderer: SceneObject) => Promise<UnityMesh | undefined>

export function meshLoader(project: ProjectFiles, models: ModelLoader): MeshLoader {
  const meshAt = oncePerAsset(async (reference: AssetReference): Promise<UnityMesh | undefined> => {
    const { fileId } = reference
    if (isBuiltIn(reference)) return builtInMesh(fileId) ?? project.missingPart("Unity's own meshes", fileId)
    const path = await project.pathOf(reference, EXTENSIONS, 'mesh')
    if (path === undefined) return undefined
    if (isModel(path)) {
      const model = await models(path)
      return model && (model.meshes.get(model.aliases.get(fileId) ?? fileId) ?? project.missingPart(path, fileId))
    }
    const document = await project.documentIn(path, fileId)
    return (
      document && project.request.notDrawn.orMissing(() => within(basename(path), () => storedMesh(document.fields)))
    )
  })
  const built = new Map<object, UnityMesh>()

  return async ({ components }, renderer) => {
    const holder = renderer.type === 'MeshRenderer' ? components.find(({ type }) => type === 'MeshFilter') : renderer
    const reference = holder?.asset('m_Mesh')
    if (reference) return meshAt(reference)
    const script = components.find((each) => each.type === 'MonoBehaviour' && each.value('m_Faces').exists)
    if (!script) return undefined
    if (!built.has(script.document)) built.set(script.document, proBuilderMesh(script))
    return built.get(script.document)
  }
}
