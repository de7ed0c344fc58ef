/** The artist's own plant and ground, and the order in which the plant grows. */
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { ParamInfo } from '../../../core/params/describe.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import type { Model } from '../../../core/scene/model.ts'
import type { GardenParams } from '../../../core/scenes/garden/params.ts'
import { stagesOf } from '../../../core/scenes/garden/sections.ts'
import { chooseAddition, orderStageModels, removeAddition } from '../state/additions.ts'
import { changeParams } from '../state/session.ts'
import { FileRow } from '../widgets/file-row.tsx'
import { IconButton } from '../widgets/icon.tsx'
import { Section } from '../widgets/section.tsx'
import { ParamControl } from './param-control.tsx'

function Stages({ model, plant }: { model: Model; plant: GardenParams['plant'] }): VNode {
  const names = useMemo(
    () =>
      model.stages?.map(({ name }) => name) ??
      stagesOf(model, plant).map((sections) => [...new Set(sections.map(({ id }) => id))].join(' + ')),
    [model, plant.order, plant.stages, plant.sections],
  )
  const swap = (first: number): void => {
    const order = [...names.keys()].with(first, first + 1).with(first + 1, first)
    if (model.stages) orderStageModels(order)
    else changeParams({ 'plant.sections': order.map((at) => names[at]).join(', ') })
  }
  return (
    <>
      <ol class="stages" aria-label="Stages, earliest first">
        {names.map((name, at) => (
          <li key={`${name} ${names.slice(0, at).filter((other) => other === name).length}`} class="row">
            <span title={name}>
              <span class="note">{at + 1}</span>
              <span class="name">{name}</span>
            </span>
            {at > 0 && (
              <IconButton class="earlier" icon="down" label={`${name} earlier`} onClick={() => swap(at - 1)} />
            )}
            {at + 1 < names.length && (
              <IconButton class="later" icon="down" label={`${name} later`} onClick={() => swap(at)} />
            )}
          </li>
        ))}
      </ol>
      {!model.stages && plant.sections !== null && (
        <button
          type="button"
          class="link note"
          title="Forget your own order"
          onClick={() => changeParams({ 'plant.sections': null })}
        >
          Order them by rule again
        </button>
      )}
    </>
  )
}

export function PlantPanel({ project, params }: { project: Project; params: ParamInfo[] }): VNode | null {
  const { preset, model, art } = project
  if (preset.scene !== 'garden') return null
  const { plant } = preset.params
  const controls = (...paths: string[]): VNode[] =>
    paths.map((path) => <ParamControl key={path} info={params.find((info) => info.path === path)!} project={project} />)
  return (
    <>
      <Section title="Plant">
        <FileRow
          name={model?.stages ? `${model.stages.length} stage models` : model?.name}
          offer="Use my plant…"
          onChoose={() => chooseAddition('plant')}
          onRemove={() => removeAddition('plant')}
        />
        {model ? (
          <>
            {controls('growth', 'plant.size')}
            {!model.stages && plant.sections === null && controls('plant.order', 'plant.stages')}
            <Stages model={model} plant={plant} />
          </>
        ) : (
          <p class="note">One model whose parts sprout in turn, or a model for each stage.</p>
        )}
      </Section>
      <Section title="Ground">
        <FileRow
          name={art && art.pages.length > 1 ? `${art.pages.length} images` : art?.pages[0].name}
          offer="Use my ground…"
          onChoose={() => chooseAddition('ground')}
          onRemove={() => removeAddition('ground')}
        />
        {art ? controls('ground.alpha') : <p class="note">An image of one tile. The mask is baked into its alpha.</p>}
      </Section>
    </>
  )
}
