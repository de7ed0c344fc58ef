import { useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { STAGE_WORDS, type LanAddress, type PhoneState } from '../../../core/features/phone/messages.ts'
import type { BorrowGpu } from '../../measure/attempts.ts'
import { measureOnPhone, phoneAddresses } from '../../phone-client.ts'
import { compared, freshness, run } from '../state/comparison.ts'
import { closePhoneDialog } from '../state/phone-dialog.ts'
import { lastPhoneRun } from '../state/phone-times.ts'
import { addProfile } from '../state/profiles.ts'
import { showError } from '../state/session.ts'
import { Button, Dialog } from '../widgets/dialog.tsx'
import { Select } from '../widgets/fields.tsx'
import { useJob } from '../widgets/use-job.ts'

const QR_SIDE_PX = 280

function QrCode({ matrix }: Pick<PhoneState, 'matrix'>): VNode {
  const { length } = matrix
  // Whole device pixels, so that all modules are one size.
  const sidePx = (Math.floor((QR_SIDE_PX * devicePixelRatio) / length) * length) / devicePixelRatio
  const modules = matrix.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')))
  return (
    <svg class="qr" role="img" aria-label="QR code" width={sidePx} height={sidePx} viewBox={`0 0 ${length} ${length}`}>
      <path d={modules.join('')} />
    </svg>
  )
}

function LinkAndProgress({ state: { matrix, url, expiresAt, stage, fraction } }: { state: PhoneState }): VNode {
  const hasStarted = stage !== 'waiting' && stage !== 'opened'
  const expiry = new Date(expiresAt).toLocaleTimeString([], { timeStyle: 'short' })
  return (
    <>
      {!hasStarted && (
        <>
          <QrCode matrix={matrix} />
          <p class="address">{url}</p>
        </>
      )}
      <div class="job-status">
        <p role="status">{STAGE_WORDS[stage]}…</p>
        <p class="quiet">The address expires at {expiry}</p>
        {hasStarted && <progress aria-label="Measurement" value={fraction} />}
      </div>
    </>
  )
}

export function MeasureDialog({ borrowGpu }: { borrowGpu: BorrowGpu }): VNode {
  const state = useSignal<PhoneState | null>(null)
  const addresses = useSignal<LanAddress[]>([])
  /** Undefined leaves the choice to the main process. */
  const address = useSignal<string | undefined>(undefined)
  const attempts = useSignal(0)
  const project = freshness.value === 'stale' ? null : compared.value
  useEffect(() => void phoneAddresses().then((all) => (addresses.value = all), showError), [attempts.value])
  const failure = useJob(
    async (signal) => {
      state.value = null
      if (!project) return
      const onState = (next: PhoneState): void => void (state.value = next)
      const result = await measureOnPhone(borrowGpu, project, run.peek()!, signal, onState, address.value)
      signal.throwIfAborted()
      // The times are worth showing even if the profile cannot be written.
      lastPhoneRun.value = { project, result }
      lastPhoneRun.value = { project, result: { ...result, profile: await addProfile(result.profile) } }
      if (!signal.aborted) closePhoneDialog()
    },
    [project, address.value, attempts.value],
  )
  const mayChoose = addresses.value.length > (failure ? 0 : 1) && (failure || state.value?.stage === 'waiting')
  const options = addresses.value.map((each) => ({ value: each.address, label: `${each.address} (${each.name})` }))
  return (
    <Dialog
      title="Measure on my phone"
      failure={failure}
      onClose={closePhoneDialog}
      actions={
        <>
          {mayChoose && (
            <Select
              label="This computer's address"
              options={[{ value: undefined, label: 'Automatic address' }, ...options]}
              value={address.value}
              onChange={(next) => (address.value = next)}
            />
          )}
          {failure && <Button onClick={() => attempts.value++}>Try again</Button>}
          <Button onClick={closePhoneDialog}>Cancel</Button>
        </>
      }
    >
      <p class="quiet">
        Scan the code with a cool phone on this computer's network. Its browser times its GPU and this scene in about a
        minute. Your art travels unencrypted, so use a network that you trust.
      </p>
      {!failure &&
        (state.value ? (
          <LinkAndProgress state={state.value} />
        ) : (
          <p class="job-status" role="status">
            {project ? 'Packing the scene…' : 'Waiting for the counts…'}
          </p>
        ))}
    </Dialog>
  )
}
