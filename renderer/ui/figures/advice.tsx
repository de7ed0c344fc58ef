import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { formatExtra } from '../../../core/base/units.ts'
import { adviceFor } from '../../../core/run/advice.ts'
import { titleOf } from '../../../core/run/cases.ts'
import type { Judged } from '../../../core/run/verdict.ts'
import type { Result } from '../../../core/scene/result.ts'

interface AdviceProps extends Omit<Judged, 'verdict'> {
  result: Result
  onApply?: (patch: Record<string, unknown>) => void
}

export function Advice({ run, result, phone, budget, onApply }: AdviceProps): VNode | null {
  const advice = useMemo(() => adviceFor(run, result, phone, budget), [run, result, phone, budget])
  if (!advice) return null
  return (
    <div class="advice" data-testid="advice">
      <p>
        <span class="note">The one change that would help most</span>
        <span>
          <b>{advice.text}.</b> {titleOf(run.preset, result)} would then cost {formatExtra(advice.extraMs)}.
        </span>
      </p>
      {onApply && (
        <button
          type="button"
          class="button fix"
          title="Change the settings as this says. Undo takes it back."
          onClick={() => onApply(advice.patch)}
        >
          Apply
        </button>
      )}
    </div>
  )
}
