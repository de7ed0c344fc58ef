/** Loads what a prefab instance is an instance of. */
import { oncePer } from '../../../../core/base/cache.ts'
import type { PrefabSource, SourceLoader } from './prefabs.ts'
import type { ProjectFiles } from './project-files.ts'

export function sourceLoader(project: ProjectFiles): SourceLoader {
  const sourceAt = oncePer(async (path: string): Promise<PrefabSource | undefined> => {
    const documents = await project.orMissing(() => project.documents(path))
    return documents && { path, documents: documents.values() }
  })
  return async (reference) => {
    const path = await project.pathOf(reference, ['prefab'], 'prefab')
    return path === undefined ? undefined : sourceAt(path)
  }
}
