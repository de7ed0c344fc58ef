/** Files that join the open scene and do not replace it: a backdrop, a plant, its ground. */
import { InputError } from '../../../core/base/errors.ts'
import { baseName, extensionOf } from '../../../core/base/names.ts'
import type { OpenedProject } from '../../../core/features/api/messages.ts'
import { MODEL_EXTENSIONS } from '../../../core/formats/extensions.ts'
import { isSettingsFile, type AssetRef } from '../../../core/preset/asset.ts'
import { setParams } from '../../../core/preset/params.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { openDialog, openDropped } from '../../client.ts'
import { open } from './opening.ts'
import { picks } from './selection.ts'
import { attempt, project, show } from './session.ts'
import { layout, zoomToFit } from './view-state.ts'

type Addition = 'backdrop' | 'plant' | 'ground'
type Source = Pick<Project, 'art' | 'model' | 'backdrop' | 'findings'> & {
  preset: Pick<Project['preset'], 'inputs' | 'dependencies' | 'backdrop'>
}

function isPlant({ path }: AssetRef): boolean {
  return MODEL_EXTENSIONS.includes(extensionOf(path))
}

function withBackdrop(current: Project, { backdrop, preset: { backdrop: ref } }: Source): Project {
  const preset = backdrop ? setParams(current.preset, { screen: [backdrop.width, backdrop.height] }) : current.preset
  const dependencies = preset.dependencies.filter(({ path }) => path !== preset.backdrop?.path)
  const findings = current.findings.filter(({ code }) => !code.startsWith('backdrop-'))
  return { ...current, backdrop, findings, preset: { ...preset, dependencies, backdrop: ref } }
}

function withInGarden(current: Project, what: 'plant' | 'ground', source: Source): Project {
  const isReplaced = (ref: AssetRef): boolean => isPlant(ref) === (what === 'plant')
  const { inputs, dependencies } = current.preset
  const gone = inputs.filter(isReplaced).map(({ path }) => baseName(path))
  // These parameters refer to the file that is being replaced.
  const patch = what === 'plant' ? { 'plant.sections': null, objects: {} } : { 'ground.alpha': undefined }
  const brought = what === 'plant' ? source.preset.dependencies : []
  return {
    ...current,
    ...(what === 'plant' ? { model: source.model } : { art: source.art }),
    findings: [...current.findings.filter(({ subject }) => !gone.includes(subject)), ...source.findings],
    preset: {
      ...setParams(current.preset, patch),
      inputs: [...inputs.filter((ref) => !isReplaced(ref)), ...source.preset.inputs.filter(isReplaced)],
      // Engine settings files are kept, and the previous plant's buffers and images are dropped.
      dependencies: [...dependencies.filter((ref) => what === 'ground' || isSettingsFile(ref)), ...brought],
    },
  }
}

function join(opened: OpenedProject): void {
  const current = { ...project.peek()!, ...(opened.uploaded && !opened.backdrop && { uploaded: true }) }
  if (opened.backdrop) {
    show(withBackdrop(current, opened))
    picks.tab.value = 'Layout'
    layout.value = 'single'
    return zoomToFit()
  }
  if (!opened.model && !opened.art) throw new InputError('Choose a model for the plant, or an image for the ground.')
  const planted = opened.model ? withInGarden(current, 'plant', opened) : current
  show(opened.art ? withInGarden(planted, 'ground', opened.model ? { ...opened, findings: [] } : opened) : planted)
  picks.tab.value = 'Plant'
}

export function chooseAddition(what: Addition): void {
  void open((options) => openDialog('files', { ...options, as: what === 'backdrop' ? what : 'garden' }), join)
}

/** Call this during the drop event. */
export function dropAddition(transfer: DataTransfer): void {
  const as = project.peek()!.preset.scene === 'sprites' ? 'backdrop' : 'garden'
  void open((options) => openDropped(transfer, { ...options, as }), join)
}

export function removeAddition(what: Addition): void {
  const current = project.peek()!
  const nothing = { art: null, model: null, findings: [], preset: { inputs: [], dependencies: [] } }
  attempt(() => show(what === 'backdrop' ? withBackdrop(current, nothing) : withInGarden(current, what, nothing)))
}

/** `order` lists the current indices of the plant's stage models in their new order, earliest first. */
export function orderStageModels(order: number[]): void {
  const current = project.peek()!
  const { preset, model } = current
  const plants = preset.inputs.filter(isPlant)
  const inputs = [...order.map((at) => plants[at]), ...preset.inputs.filter((ref) => !isPlant(ref))]
  const stages = order.map((at) => model!.stages![at])
  attempt(() => show({ ...current, model: { ...model!, stages }, preset: { ...preset, inputs } }))
}
