import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { adviceFor } from '../../../core/cost/advice.ts'
import type { GpuProfile } from '../../../core/cost/profile.ts'
import { titleOf } from '../../../core/run/cases.ts'
import type { Result, Run } from '../../../core/run/run.ts'
import { formatExtra } from '../../../core/run/units.ts'

interface AdviceProps {
  run: Run
  result: Result
  phone: GpuProfile
  onApply?: (patch: Record<string, unknown>) => void
}

export function Advice({ run, result, phone, onApply }: AdviceProps): VNode | null {
  const advice = useMemo(() => adviceFor(run, result, phone), [run, result, phone])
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
