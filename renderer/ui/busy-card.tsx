import type { VNode } from 'preact'
import { cancelOpening, opening } from './state/opening.ts'
import { cancelSaving, isSaving } from './state/saving.ts'

/** What is being opened or saved. The open scene stays usable beneath it. */
export function BusyCard(): VNode | null {
  if (!opening.value && !isSaving.value) return null
  const { stage = 'Preparing the files', fraction = opening.value ? 0 : undefined } = opening.value ?? {}
  return (
    <div class="opening" data-testid={opening.value ? 'opening' : 'saving'}>
      <p role="status">{stage}…</p>
      <progress key={fraction === undefined} aria-label={opening.value ? 'Opening' : 'Saving'} value={fraction} />
      <button type="button" class="button" onClick={opening.value ? cancelOpening : cancelSaving}>
        Cancel
      </button>
    </div>
  )
}
