import { presetWith, type Choice } from '../../../core/features/tune/choice.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { BASELINE } from '../../../core/techniques/shared/technique.ts'
import { notice } from '../state/notice.ts'
import { attempt, project, show } from '../state/session.ts'
import { undo } from '../state/undo.ts'

/**
 * Shows `base` with only the chosen technique and the baseline. That drops the other techniques and tiers, so the
 * notice offers Undo.
 */
export function applyChoice(base: Project, choice: Choice & { tier?: string }, label: string): void {
  const before = project.peek()
  attempt(() => {
    const preset = presetWith(base.preset, choice)
    const tiers =
      choice.tier === undefined ? preset.tiers : base.preset.tiers.filter(({ name }) => name === choice.tier)
    show({ ...base, preset: { ...preset, tiers, techniques: [BASELINE, choice.technique] } })
  })
  if (project.peek() !== before) notice.value = { text: `Applied ${label}.`, undo }
}
