/** Undo and redo of settings. It watches the signals, so whatever changes them can be undone without knowing of it. */
import { effect } from '@preact/signals'
import type { Preset } from '../../../core/preset/preset.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { opening } from './opening.ts'
import { attempt, budget, conditions, phone, phones, project, show } from './session.ts'

const MAX_STEPS = 200

interface UndoState {
  /** The preset without its files, which undo leaves alone. */
  ofScene: Preset
  phoneId: string
  budget: typeof budget.value
  conditions: typeof conditions.value
}

const past: UndoState[] = []
const future: UndoState[] = []
let present: UndoState | undefined
/** While this is set, changes merge into the last undo step. A new gesture clears it. */
let isStepOpen = false

function settingsOf({ preset }: Project): UndoState {
  const ofScene = { ...preset, inputs: [], dependencies: [], backdrop: undefined }
  return { ofScene, phoneId: phone.value.id, budget: budget.value, conditions: conditions.value }
}

/**
 * Identifies the open art. The history is cleared when it changes, since settings name its frames, objects and lights.
 */
function artKeyOf({ preset }: Project): string {
  return [preset.scene, ...preset.inputs.map(({ path }) => path)].join('\0')
}

function endStep(): void {
  isStepOpen = false
}

/** A drag, a held key, a turn of the wheel and a visit to the colour picker are one step each. */
function watchGestures(): void {
  let isWheeling = false
  for (const type of ['pointerdown', 'keydown', 'wheel', 'drop', 'focusout']) {
    const listener = (event: Event): void => {
      const goesOn = type === 'wheel' ? isWheeling : (event as KeyboardEvent).repeat
      if (!goesOn) endStep()
      isWheeling = type === 'wheel'
    }
    addEventListener(type, listener, { capture: true, passive: true })
  }
}

export function recordSteps(): void {
  watchGestures()
  // Files from the system open with no gesture in the window.
  opening.subscribe(endStep)
  let artKey = ''
  let level: Project['level']
  effect(() => {
    if (!project.value) return
    const [before, now] = [present, settingsOf(project.value)]
    present = now
    // A step holds a level's tiers and layout, which are out of date once the level has been read again.
    if (artKey !== artKeyOf(project.value) || level !== project.value.level) {
      level = project.value.level
      artKey = artKeyOf(project.value)
      past.length = future.length = 0
      return endStep()
    }
    if (JSON.stringify(now) === JSON.stringify(before)) return
    if (!isStepOpen && past.push(before!) > MAX_STEPS) past.shift()
    isStepOpen = true
    future.length = 0
  })
}

/** Moves one step between the undo and redo stacks. A step that no longer suits the art is reported and dropped. */
function applyStep(from: UndoState[], to: UndoState[]): void {
  const [target, current, left] = [from.pop(), project.peek(), present]
  if (!target || !current || !left) return
  endStep()
  attempt(() => {
    // Another phone or budget needs no new comparison.
    if (JSON.stringify(target.ofScene) !== JSON.stringify(left.ofScene)) {
      const { inputs, dependencies, backdrop } = current.preset
      show({ ...current, preset: { ...target.ofScene, inputs, dependencies, backdrop } })
    }
    phone.value = phones.peek().find(({ id }) => id === target.phoneId) ?? phone.peek()
    budget.value = target.budget
    conditions.value = target.conditions
    present = settingsOf(project.peek()!)
    to.push(left)
  })
}

export function undo(): void {
  applyStep(past, future)
}

export function redo(): void {
  applyStep(future, past)
}
