import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { phoneTimesFigure } from '../../../core/features/charts/phone-times.ts'
import type { PhoneResult } from '../../../core/features/phone/result.ts'
import type { Judged } from '../../../core/run/verdict.ts'
import { BarFigure } from '../figures/bar-figure.tsx'
import { FindingItem } from '../figures/findings.tsx'
import { phoneDialog } from '../state/phone-dialog.ts'
import { phoneTimes } from '../state/phone-times.ts'
import { exportProfile } from '../state/profiles.ts'
import { showError } from '../state/session.ts'
import { Button } from '../widgets/dialog.tsx'

function Times({ run, phone, result }: Judged & { result: PhoneResult }): VNode {
  const figure = useMemo(() => phoneTimesFigure(run, result, phone), [run, result, phone])
  return (
    <BarFigure figure={figure}>
      <ul class="phone-findings">
        {result.findings.map((finding, index) => (
          <FindingItem
            key={index}
            finding={finding}
            about={result.cases.find(({ id }) => id === finding.subject)?.title}
          />
        ))}
      </ul>
    </BarFigure>
  )
}

/** The times that a phone measured for this scene, and the button that starts a measurement. */
export function PhoneTimes(judged: Judged): VNode {
  const result = phoneTimes.value
  return (
    <>
      {result && <Times {...judged} result={result} />}
      <div class="phone-actions">
        <Button
          title="Time this scene on a phone on your network, by a QR code"
          onClick={() => (phoneDialog.value = 'measure')}
        >
          Measure on my phone
        </Button>
        {result && (
          <Button
            title="Save the rates measured on the phone as a file"
            onClick={() => void exportProfile(result.profile).catch(showError)}
          >
            Export its profile
          </Button>
        )}
      </div>
    </>
  )
}
