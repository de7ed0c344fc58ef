import { useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import type { Progress } from '../../../core/features/api/messages.ts'
import { fitProfile, gpuNameOf } from '../../../core/features/calibrate/fit.ts'
import { calibrate } from '../../calibrate-job.ts'
import type { BorrowGpu } from '../../measure/attempts.ts'
import { closePhoneDialog, phoneDialog } from '../state/phone-dialog.ts'
import { addProfile } from '../state/profiles.ts'
import { Button, Dialog } from '../widgets/dialog.tsx'
import { useJob } from '../widgets/use-job.ts'

/** The share of the progress bar for counting. The rest is for timing. */
const COUNTING_SHARE = 0.25

export function CalibrateDialog({ borrowGpu }: { borrowGpu: BorrowGpu }): VNode {
  const progress = useSignal<Progress>({ stage: 'counting', fraction: 0 })
  const failure = useJob(async (signal) => {
    const calibration = await borrowGpu((executor) => calibrate(executor, signal, (next) => (progress.value = next)))
    const { renderer, software } = calibration.host
    const name = software ? `Software renderer: ${gpuNameOf(renderer)}`.slice(0, 100) : undefined
    signal.throwIfAborted()
    await addProfile(fitProfile(calibration, { name, year: new Date().getFullYear() }))
    if (!signal.aborted) phoneDialog.value = 'profile'
  }, [])
  const { stage, fraction } = progress.value
  const done = stage === 'counting' ? fraction * COUNTING_SHARE : COUNTING_SHARE + fraction * (1 - COUNTING_SHARE)
  return (
    <Dialog
      title="Calibrate this computer"
      failure={failure}
      actions={<Button onClick={closePhoneDialog}>Cancel</Button>}
      onClose={closePhoneDialog}
    >
      <p class="quiet">
        Small benchmarks measure this GPU, and a profile is fitted to them. Leave the computer alone meanwhile: other
        drawing would be timed too.
      </p>
      {!failure && (
        <div class="job-status">
          <p role="status">{stage === 'counting' ? 'Counting' : 'Timing'} the benchmarks…</p>
          <progress aria-label="Calibration" value={done} />
        </div>
      )}
    </Dialog>
  )
}
