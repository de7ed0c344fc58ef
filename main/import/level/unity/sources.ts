/** Loads what a prefab instance is an instance of. */
import { oncePer } from '../../../../core/base/cache.ts'
import { isModel, UNITY_MODEL_EXTENSIONS, type ModelLoader } from './models.ts'
import type { PrefabSource, SourceLoader } from './prefabs.ts'
import type { ProjectFiles } from './project-files.ts'

const EXTENSIONS = ['prefab', ...UNITY_MODEL_EXTENSIONS]

export function sourceLoader(project: ProjectFiles, models: ModelLoader): SourceLoader {
  const sourceAt = oncePer(async (path: string): Promise<PrefabSource | undefined> => {
    if (isModel(path)) return models(path)
    const documents = await project.request.notDrawn.orMissing(() => project.documents(path))
    return documents && { path, documents: documents.values() }
  })
  return async (reference) => {
    const path = await project.pathOf(reference, EXTENSIONS, 'prefab')
    return path === undefined ? undefined : sourceAt(path)
  }
}
