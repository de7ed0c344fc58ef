import type { VNode } from 'preact'
import type { ParamInfo } from '../../../core/params/describe.ts'
import { tierParams } from '../../../core/run/cases.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { modelOrBuiltIn } from '../../../core/scenes/level/layout.ts'
import { orbitOf } from '../../../core/scenes/level/orbit.ts'
import { FITTED_CAMERA, type LevelParams } from '../../../core/scenes/level/params.ts'
import { changeParams } from '../state/session.ts'
import { Control, ParamControl } from './param-control.tsx'

/** A level's camera shows the values in effect, which are the starting camera's until they are set. */
export function CameraControl({ info, project }: { info: ParamInfo; project: Project }): VNode {
  if (project.preset.scene !== 'model') return <ParamControl info={info} project={project} />
  const params = tierParams(project.preset)
  const key = info.path.split('.')[1] as keyof LevelParams['camera']
  const own = project.preset.params.camera
  const changed = own[key] !== null
  if (key === 'reach') return <Control info={info} value={params.camera.reach} changed={changed} />
  if (key !== 'id') return <Control info={info} value={orbitOf(params, project.model)[key]} changed={changed} />
  const options = [
    { value: null, label: 'Auto' },
    { value: FITTED_CAMERA, label: 'A fitted view' },
    ...modelOrBuiltIn(project.model).cameras.map(({ id }) => ({ value: id, label: id })),
  ]
  return (
    <Control
      {...{ info, options }}
      value={params.camera.id}
      changed={Object.values(own).some((value) => value !== null)}
      // Resets the other camera values too, since they would override the chosen camera.
      onChange={(id) => changeParams({ camera: { id } })}
    />
  )
}
