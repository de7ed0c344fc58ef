/** The pinned run, and the history that the main process keeps. */
import { signal } from '@preact/signals'
import type { HistoryEntry, Snapshot } from '../../../core/features/report/kept.ts'
import { get, post } from '../../api.ts'
import type { BorrowGpu } from '../../measure/attempts.ts'
import { freshness } from './comparison.ts'
import { showError } from './session.ts'
import { current, picturesOf } from './snapshot.ts'

/** The "before" that the present run is compared with. */
export const pinned = signal<(Snapshot & { id: string }) | null>(null)
export const entries = signal<HistoryEntry[]>([])

export async function loadHistory(): Promise<void> {
  entries.value = await get('runs')
}

export async function pinCurrent(borrowGpu: BorrowGpu): Promise<void> {
  const { project, name, run } = current.peek()!
  const snapshot = { name, run, pictures: await picturesOf(project, borrowGpu) }
  // Pinned before it is saved, so that a full disk loses only the copy in the history.
  pinned.value = { ...snapshot, id: '' }
  pinned.value = { ...snapshot, id: (await post<HistoryEntry>('runs', snapshot)).id }
  await loadHistory()
}

export async function pinKept(id: string): Promise<void> {
  pinned.value = { ...(await get<Snapshot>(`runs/${id}`)), id }
}

export async function forget(id: string): Promise<void> {
  entries.value = await post(`runs/${id}/delete`)
}

/** Keeps each run once it has been timed. Returns the function that stops this. */
export function recordRuns(): () => void {
  let failed = false
  return freshness.subscribe((state) => {
    const now = state === 'measured' && current.peek()
    if (!now || failed) return
    post('runs', { name: now.name, run: now.run }).catch((cause: unknown) => {
      // Reported once, and not again for every later run.
      failed = true
      showError(cause)
    })
  })
}
