/** The left panel: every parameter of the open scene, by section, and the techniques with their own. */
import type { ComponentChildren, VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { lookOf } from '../../../core/charts/techniques.ts'
import { describeParams, type ParamInfo } from '../../../core/preset/params.ts'
import type { Project } from '../../../core/run/stage.ts'
import { sceneKinds } from '../../../core/scene/kinds.ts'
import { viewParams } from '../../../core/scene/view.ts'
import { Icon } from '../icon.tsx'
import { refusals, switchTechnique } from '../state/session.ts'
import { help, HELP_ID, helping, ParamControl, Switch } from './param-control.tsx'

const SECTIONS = ['Scene', 'Shadow', 'Light', 'Techniques', 'Motion', 'Display'] as const

/** What is particular to a scene matters more than what every scene has. */
function ownFirst(params: ParamInfo[]): ParamInfo[] {
  const rank = ({ path }: ParamInfo): number => Number(path.split('.')[0] in viewParams.shape)
  return params.toSorted((a, b) => rank(a) - rank(b))
}

function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <details class="section" open>
      <summary>
        <h2>{title}</h2>
        <Icon name="down" />
      </summary>
      {children}
    </details>
  )
}

function Technique({ id, params, project }: { id: string; params: ParamInfo[]; project: Project }): VNode {
  const { title, summary, color } = lookOf(project.preset.scene, id)
  const on = project.preset.techniques.includes(id)
  return (
    <div class="technique" role="group" aria-label={`${title} technique`} style={{ '--technique': color }}>
      <div class="technique-switch" {...helping(title, summary)}>
        <label for={`technique-${id}`}>
          <span class="swatch" />
          {title}
        </label>
        <Switch id={`technique-${id}`} on={on} onChange={(next) => switchTechnique(id, next)} />
      </div>
      {on && params.map((info) => <ParamControl key={info.path} info={info} project={project} />)}
    </div>
  )
}

function Help(): VNode {
  return (
    <p class="help" id={HELP_ID}>
      {help.value
        ? [<strong key="title">{help.value.title}. </strong>, help.value.text]
        : 'Point at a setting to read what it does.'}
    </p>
  )
}

export function Controls({ project }: { project: Project }): VNode {
  const { scene } = project.preset
  const params = useMemo(() => ownFirst(describeParams(scene)), [scene])
  const ids = sceneKinds[scene].techniques.map(({ id }) => id)
  const ownerOf = ({ path }: ParamInfo): string | undefined => ids.find((id) => path.startsWith(`${id}.`))
  const contentOf = (section: (typeof SECTIONS)[number]): VNode[] =>
    section === 'Techniques'
      ? ids.map((id) => (
          <Technique key={id} id={id} params={params.filter((info) => ownerOf(info) === id)} project={project} />
        ))
      : params
          .filter((info) => !ownerOf(info) && (info.section ?? 'Scene') === section)
          .map((info) => <ParamControl key={info.path} info={info} project={project} />)
  return (
    // Reading the refusals redraws the panel after each, which puts a refused slider or switch back.
    <aside class="controls" aria-label="Settings" data-refusals={refusals.value}>
      <div class="scroll" key={scene}>
        {SECTIONS.map((section) => {
          const content = contentOf(section)
          return (
            content.length > 0 && (
              <Section key={section} title={section}>
                {content}
              </Section>
            )
          )
        })}
      </div>
      <Help />
    </aside>
  )
}
