import type { VNode } from 'preact'
import type { ParamInfo } from '../../../core/params/describe.ts'
import { getParam } from '../../../core/preset/params.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { CROP_NAMES } from '../../../core/scenes/garden/crops.ts'
import { wordsFor } from '../widgets/words.ts'
import { Control, optionsOf } from './param-control.tsx'

/** The garden's Objects tab. Its objects are the crops, whose only setting is a technique. */
export function CropsPanel({ table, project }: { table: ParamInfo; project: Project }): VNode {
  const [field] = table.fields!
  const options = [{ value: undefined, label: "Mixed's default" }, ...optionsOf(field)]
  return (
    <div class="section block">
      <p class="note">Give a crop its own technique, and Mixed joins the comparison.</p>
      {CROP_NAMES.map((name) => {
        const info = { ...field, title: wordsFor(name), path: `objects.${name}.${field.path}` }
        const value = getParam(project.preset, info.path)
        return <Control key={name} {...{ info, value, options }} changed={value !== undefined} />
      })}
    </div>
  )
}
