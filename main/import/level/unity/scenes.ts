/** The scenes of a Unity project. */
import { join } from 'node:path'
import { FileSet } from '../../file-set.ts'
import { byName } from '../../files.ts'
import { NotDrawn } from '../not-drawn.ts'
import type { ProjectScenes } from '../reader.ts'
import { ProjectFiles } from './project-files.ts'

export async function scenesIn(root: string): Promise<ProjectScenes> {
  const [assets, files] = [join(root, 'Assets'), new FileSet()]
  const project = new ProjectFiles({ path: assets, root, files, notDrawn: new NotDrawn(), onProgress: () => {} })
  const built = new Set<string>()
  for (const scene of (await project.settings('EditorBuildSettings')).field('m_Scenes').items()) {
    if (scene.field('enabled').number(1) === 0) continue
    // The GUID still finds a scene that was moved outside the editor.
    const path =
      project.guids.find(scene.field('guid').text, ['unity']) ??
      (await files.locator.locate(assets, scene.field('path').text))
    if (path) built.add(path)
  }
  const others = project.guids.filesIn(assets, 'unity').filter((path) => !built.has(path))
  return { built: [...built], others: others.sort(byName) }
}
