/** What the artist has open and has chosen. Every change is checked first, so these signals are always drawable. */
import { batch, computed, signal } from '@preact/signals'
import type { OpenedProject } from '../../../core/api/messages.ts'
import type { GpuProfile } from '../../../core/cost/profile.ts'
import { leadProfile, profilesOf } from '../../../core/cost/profiles.ts'
import { messageOf } from '../../../core/errors.ts'
import { getParam, setParams } from '../../../core/preset/params.ts'
import { defaultPreset, parsePreset, type Preset } from '../../../core/preset/preset.ts'
import type { Project } from '../../../core/run/stage.ts'
import { sceneKinds, type SceneName } from '../../../core/scene/kinds.ts'
import { planOf } from './plans.ts'

const startingPreset = defaultPreset('sprites')

/** Null until the first scene has opened. */
export const project = signal<Project | null>(null)
/** The moment of the scene that the live picture shows. */
export const seconds = signal(0)
export const error = signal<string | null>(null)
/** How many changes were refused. */
export const refusals = signal(0)
export const opening = signal(false)

// Phone and budget are kept apart from the project, since changing them needs no new run.
export const phone = signal(leadProfile(startingPreset))
export const budget = signal(startingPreset.budget)

const ownProfiles = signal<GpuProfile[]>([])
export const phones = computed(() => profilesOf({ gpus: [], profiles: ownProfiles.value }))

/** The settings last used with each kind of scene, so that a look at the garden costs the sprites nothing. */
const lastPresets = new Map<SceneName, Preset>()

export function report(cause: unknown): void {
  error.value = messageOf(cause)
}

/** Runs a change. If it is refused, says why and leaves everything as it was. */
function attempt(change: () => void): void {
  batch(() => {
    try {
      change()
      error.value = null
    } catch (cause) {
      report(cause)
      refusals.value++
    }
  })
}

function show(next: Project): void {
  for (const technique of next.preset.techniques) planOf(next, seconds.peek(), technique)
  lastPresets.set(next.preset.scene, next.preset)
  project.value = next
}

function changePreset(change: (preset: Preset) => Preset): void {
  const current = project.peek()!
  attempt(() => {
    const preset = change(current.preset)
    if (JSON.stringify(preset) !== JSON.stringify(current.preset)) show({ ...current, preset })
  })
}

export function changeParams(patch: Record<string, unknown>): void {
  changePreset((preset) => setParams(preset, patch))
}

export function switchTechnique(technique: string, on: boolean): void {
  changePreset((preset) => {
    const all = sceneKinds[preset.scene].techniques.map(({ id }) => id)
    const techniques = all.filter((id) => (id === technique ? on : preset.techniques.includes(id)))
    return parsePreset({ ...preset, techniques })
  })
}

export function changeBudget(patch: Partial<Record<keyof Preset['budget'], unknown>>): void {
  attempt(() => {
    budget.value = parsePreset({ ...startingPreset, budget: { ...budget.peek(), ...patch } }).budget
  })
}

function withLastSettings(opened: Project): Project {
  const last = lastPresets.get(opened.preset.scene)
  if (!last) return opened
  const preset = { ...opened.preset, params: last.params, techniques: last.techniques }
  // A frame's name means nothing in other art.
  const sprite = getParam(opened.preset, 'sprite')
  return { ...opened, preset: sprite === undefined ? preset : setParams(preset, { sprite }) }
}

let latestRequest = 0

/** Shows what is being opened once it arrives, unless something else was asked for meanwhile. Null is a cancel. */
export async function open(pending: Promise<OpenedProject | null>): Promise<void> {
  const request = ++latestRequest
  opening.value = true
  const [outcome] = await Promise.allSettled([pending])
  if (request !== latestRequest) return
  opening.value = false
  if (outcome.status === 'rejected') return report(outcome.reason)
  const opened = outcome.value
  if (!opened) return
  const asItIs = opened.openedPreset || project.peek() === null
  attempt(() => {
    if (!asItIs) return show(withLastSettings(opened))
    const lead = leadProfile(opened.preset)
    show(opened)
    phone.value = lead
    budget.value = opened.preset.budget
    ownProfiles.value = opened.preset.profiles
  })
}
