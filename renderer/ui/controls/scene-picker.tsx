import { useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { useEffect, useMemo } from 'preact/hooks'
import { baseName } from '../../../core/base/names.ts'
import type { ProjectScene } from '../../../core/features/api/messages.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { openLevel, scenesBeside } from '../../client.ts'
import { open } from '../state/opening.ts'
import { Select } from '../widgets/fields.tsx'

/** Names the open level, and lists the other scenes of its project once they are known. */
export function ScenePicker({ project }: { project: Project }): VNode {
  const [{ path }] = project.preset.inputs
  const uploaded = 'uploaded' in project
  const scenes = useSignal<ProjectScene[]>([])
  useEffect(() => {
    const asking = new AbortController()
    // Without the list, the level is still named.
    scenesBeside({ path, uploaded }, asking.signal).then(
      (found) => (scenes.value = found),
      () => {},
    )
    return () => asking.abort()
  }, [path, uploaded, scenes])
  const listed = scenes.value
  const options = useMemo(() => {
    const others = listed
      .filter((scene) => scene.path !== path)
      .map((scene) => ({ value: scene.path, label: scene.name }))
    return [{ value: path, label: baseName(path) }, ...others]
  }, [listed, path])
  if (options.length === 1 || !listed.some((scene) => scene.path === path)) {
    return (
      <span data-testid="scene-name" title={path}>
        {baseName(path)}
      </span>
    )
  }
  return (
    <Select
      label="Scene"
      title={`${path}. Choose another scene of this project.`}
      options={options}
      value={path}
      onChange={(next) => void open((how) => openLevel({ path: next, uploaded }, how))}
    />
  )
}
