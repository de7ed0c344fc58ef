/** The left panel: the open scene's parameters by tab and section, and the techniques with their own parameters. */
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { ParamInfo } from '../../../core/params/describe.ts'
import { viewParams } from '../../../core/params/view.ts'
import { describeParams } from '../../../core/preset/params.ts'
import { techniqueIdsOf, techniqueOf } from '../../../core/preset/scene-kinds.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import type { SceneName } from '../../../core/scenes/scene.ts'
import { picks, selected, type Tab } from '../state/selection.ts'
import { refusals, switchTechnique } from '../state/session.ts'
import { placedScene } from '../state/sprite-layout.ts'
import { Section } from '../widgets/section.tsx'
import { Tabs } from '../widgets/tabs.tsx'
import { CameraControl } from './camera.tsx'
import { Conditions } from './conditions.tsx'
import { CropsPanel } from './crops-panel.tsx'
import { LayoutPanel } from './layout-panel.tsx'
import { LightsPanel } from './lights-panel.tsx'
import { ObjectList } from './object-list.tsx'
import { ObjectPanel } from './object-panel.tsx'
import { help, HELP_ID, helping, ParamControl, Switch } from './param-control.tsx'
import { PlantPanel } from './plant-panel.tsx'
import { QualityPanel } from './quality-panel.tsx'

const SECTIONS = ['Scene', 'Shadow', 'Light', 'Techniques', 'Camera', 'Motion', 'Display', 'Phone'] as const

const TABS: Record<SceneName, Tab[]> = {
  sprites: ['Scene', 'Layout'],
  garden: ['Scene', 'Plant', 'Objects', 'Quality'],
  model: ['Scene', 'Lights', 'Objects', 'Quality'],
}

const SCATTER_PATHS = /^(count$|sprite$|seed$|scatter\.|motion\.)/
const PLANT_TAB_PATHS = /^(plant|ground)\./

interface PanelProps {
  project: Project
  params: ParamInfo[]
}

/** Sorts a scene's own parameters before the view parameters that every scene has. */
function ownFirst(params: ParamInfo[]): ParamInfo[] {
  const rank = ({ path }: ParamInfo): number => Number(path.split('.')[0] in viewParams.shape)
  return params.toSorted((a, b) => rank(a) - rank(b))
}

function Technique({ id, params, project }: PanelProps & { id: string }): VNode {
  const { title, summary, color } = techniqueOf(project.preset.scene, id)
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

function ScenePanel({ project, params }: PanelProps): VNode {
  const { scene } = project.preset
  const ids = techniqueIdsOf(scene)
  const ownerOf = ({ path }: ParamInfo): string | undefined => ids.find((id) => path.startsWith(`${id}.`))
  // A model scene has nothing random, and sprites that the user placed replace the scatter.
  const unused = { model: /^seed$/, garden: PLANT_TAB_PATHS, sprites: placedScene.value && SCATTER_PATHS }[scene]
  const applies = ({ type, path }: ParamInfo): boolean => type !== 'table' && !unused?.test(path)
  const contentOf = (section: (typeof SECTIONS)[number]): VNode[] => {
    if (section === 'Techniques') {
      return ids.map((id) => (
        <Technique key={id} id={id} params={params.filter((info) => ownerOf(info) === id)} project={project} />
      ))
    }
    if (section === 'Phone') {
      return [<Conditions key={section} project={project} params={params.filter((info) => info.section === section)} />]
    }
    const Each = section === 'Camera' ? CameraControl : ParamControl
    return params
      .filter((info) => applies(info) && !ownerOf(info) && (info.section ?? 'Scene') === section)
      .map((info) => <Each key={info.path} info={info} project={project} />)
  }
  return (
    <>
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
    </>
  )
}

/**
 * `refusals` is not read. A change in it re-renders the panel, which resets a slider or switch whose value was
 * rejected.
 */
function Panel({ tab, project, params }: PanelProps & { tab: Tab; refusals: number }): VNode {
  const tableOf = (name: string): ParamInfo => params.find(({ path }) => path === name)!
  if (tab === 'Objects' && project.preset.scene === 'model') {
    const parts = selected.value
    return parts.length > 0 ? <ObjectPanel table={tableOf('objects')} {...{ project, parts }} /> : <ObjectList />
  }
  return (
    <div class="scroll">
      {tab === 'Scene' && <ScenePanel {...{ project, params }} />}
      {tab === 'Layout' && <LayoutPanel table={tableOf('layout')} project={project} />}
      {tab === 'Plant' && <PlantPanel {...{ project, params }} />}
      {tab === 'Lights' && <LightsPanel table={tableOf('lights')} />}
      {tab === 'Objects' && <CropsPanel table={tableOf('objects')} project={project} />}
      {tab === 'Quality' && (
        <QualityPanel project={project} params={params.filter(({ section }) => section === 'Quality')} />
      )}
    </div>
  )
}

function Help(): VNode {
  return (
    <p class="help" id={HELP_ID}>
      {help.value
        ? [<strong key="title">{help.value.title}. </strong>, help.value.text]
        : 'Point at a setting to read what it does. F1 lists the keys.'}
    </p>
  )
}

export function Controls({ project }: { project: Project }): VNode {
  const { scene } = project.preset
  const params = useMemo(() => ownFirst(describeParams(scene)), [scene])
  // The artist's own plant takes the place of every crop.
  const tabs = TABS[scene].filter((name) => !(name === 'Objects' && scene === 'garden' && project.model))
  const tab = tabs.includes(picks.tab.value) ? picks.tab.value : 'Scene'
  return (
    <aside class="controls" aria-label="Settings">
      {tabs.length > 1 && (
        <Tabs label="Settings" names={tabs} value={tab} onChange={(next) => (picks.tab.value = next)} />
      )}
      <Panel key={`${scene} ${tab}`} {...{ tab, project, params }} refusals={refusals.value} />
      <Help />
    </aside>
  )
}
