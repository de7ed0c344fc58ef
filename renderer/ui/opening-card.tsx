import type { VNode } from 'preact'
import { cancelOpening, opening } from './state/opening.ts'

/** The open scene stays usable beneath it. */
export function OpeningCard(): VNode | null {
  if (!opening.value) return null
  const { stage, fraction } = opening.value
  return (
    <div class="opening" data-testid="opening">
      <p role="status">{stage}…</p>
      <progress aria-label="Opening" value={fraction ?? 0} />
      <button type="button" class="button" onClick={cancelOpening}>
        Cancel
      </button>
    </div>
  )
}
