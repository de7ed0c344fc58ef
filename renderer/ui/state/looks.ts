/** Looks scores. The reference is slow to draw, so they are computed on request and kept until the project changes. */
import { batch, signal } from '@preact/signals'
import type { Image } from '../../../core/base/image.ts'
import { REFERENCE_PICTURE } from '../../../core/features/looks/reference.ts'
import type { Run } from '../../../core/run/run.ts'
import type { BorrowGpu } from '../../measure/attempts.ts'
import { runJob } from '../../run-job.ts'
import { project, showError } from './session.ts'

export const scored = signal<{ run: Run; reference: Image } | null>(null)
export const isScoring = signal(false)

let controller: AbortController | undefined

export function cancelScoring(): void {
  controller?.abort()
  isScoring.value = false
}

project.subscribe(() => {
  cancelScoring()
  scored.value = null
})

export async function scoreLooks(borrowGpu: BorrowGpu): Promise<void> {
  if (isScoring.peek()) return
  const { signal: abort } = (controller = new AbortController())
  let reference: Image | undefined
  const onPicture = (name: string, picture: Image): void => {
    if (name === REFERENCE_PICTURE) reference = picture
  }
  const job = { project: project.peek()!, timing: false, looks: true, onPicture }
  isScoring.value = true
  const [outcome] = await Promise.allSettled([borrowGpu((executor) => runJob(executor, job, abort, () => {}))])
  if (abort.aborted) return
  batch(() => {
    isScoring.value = false
    if (outcome.status === 'rejected') showError(outcome.reason)
    else scored.value = { run: outcome.value, reference: reference! }
  })
}
