/** The selected tab, tier, object and light. A selection that the scene does not have falls back to a default. */
import { computed, signal, untracked } from '@preact/signals'
import { checkScene } from '../../../core/features/doctor/doctor.ts'
import { tierParams, tiersOf } from '../../../core/run/cases.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { isMover } from '../../../core/scene/mesh-scene.ts'
import { layoutOf } from '../../../core/scenes/level/layout.ts'
import { lightSettingsOf } from '../../../core/scenes/level/lights.ts'
import { objectsOf } from '../../../core/scenes/level/objects.ts'
import { compared } from './comparison.ts'
import { plannerAt } from './plans.ts'
import { conditions, phone, project, seconds, underConditions } from './session.ts'

export type Tab = 'Scene' | 'Layout' | 'Plant' | 'Lights' | 'Objects' | 'Quality'

export const picks = {
  tab: signal<Tab>('Scene'),
  tier: signal(''),
  object: signal<string | null>(null),
  light: signal(''),
}

/** Null unless a model scene is open. */
export const levelParams = computed(() => {
  const preset = project.value?.preset
  return preset?.scene === 'model' ? tierParams(preset) : null
})

export const levelScene = computed(() => {
  const scene = levelParams.value && plannerAt(project.value!, seconds.peek()).scene()
  return scene?.kind === 'model' ? scene : null
})

/** With those that the camera leaves out, so that the list stays as it is while the camera moves. */
const objects = computed(() =>
  levelParams.value ? objectsOf(levelParams.value, layoutOf(project.value!.model)) : undefined,
)

export const objectIds = computed(() => new Set(objects.value?.map(({ id }) => id)))

export const moverIds = computed(() => new Set(objects.value?.filter(isMover).map(({ id }) => id)))

/** The parts and instances of the selected object. */
export const selected = computed(() => objects.value?.filter(({ id }) => id === picks.object.value) ?? [])

export const lights = computed(() =>
  levelParams.value ? lightSettingsOf(levelParams.value, project.value!.model) : [],
)

export const light = computed(() => lights.value.find(({ id }) => id === picks.light.value) ?? lights.value.at(0))

/** The tier that the Quality controls show and the doctor checks. */
export const tier = computed(() => {
  const tiers = project.value ? tiersOf(project.value.preset) : []
  return tiers.find(({ name }) => name === picks.tier.value) ?? tiers.at(0)
})

/** The project with only the selected tier, since tuning and exporting work on one tier. */
export function underTier(whole: Project): Project {
  const chosen = tier.peek()
  return { ...whole, preset: { ...whole.preset, tiers: chosen ? [chosen] : [] } }
}

/** The conditions that the user has set. As text, so that dragging a slider does not run the doctor at each step. */
const setConditions = computed(() => conditions.value.overrides.join())

const examined = computed(() => {
  const [checked] = [compared.value, setConditions.value]
  return checked && { ...checked, preset: untracked(() => underConditions(checked.preset)) }
})

/** The doctor's findings. It checks every object, so they update with each comparison and not with the live picture. */
export const diagnoses = computed(() => {
  const checked = examined.value
  const picked = checked?.preset.tiers.find(({ name, android }) => name === picks.tier.value && !android)
  return checked ? checkScene(checked, phone.value, picked?.name) : []
})

export function selectObject(id: string | null): void {
  picks.object.value = id
  if (id !== null) picks.tab.value = 'Objects'
}

export function selectLight(id: string): void {
  picks.light.value = id
  picks.tab.value = 'Lights'
}

/** A function that selects a finding's subject, if that is an object or a light. */
export function revealerOf(subject: string): (() => void) | undefined {
  if (objectIds.value.has(subject)) return () => selectObject(subject)
  return lights.peek().some(({ id }) => id === subject) ? () => selectLight(subject) : undefined
}
