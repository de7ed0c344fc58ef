/** The Pin button, and the dialog of before and after with the history beside it. */
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { messageOf } from '../../../core/base/errors.ts'
import type { Thumbnails } from '../../../core/features/report/kept.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import type { BorrowGpu } from '../../measure/attempts.ts'
import { freshness } from '../state/comparison.ts'
import { entries, forget, loadHistory, pinCurrent, pinKept, pinned, recordRuns } from '../state/history.ts'
import { showError } from '../state/session.ts'
import { current, picturesOf } from '../state/snapshot.ts'
import { Button, Dialog } from '../widgets/dialog.tsx'
import { IconButton } from '../widgets/icon.tsx'
import { Changes } from './changes.tsx'

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' })

function History({ attempt }: { attempt: (work: Promise<unknown>) => void }): VNode {
  return (
    <ul class="history scroll" aria-label="History">
      {entries.value.map((entry) => {
        const { id, name, headline, timeMs } = entry
        return (
          <li key={id}>
            <button
              type="button"
              aria-pressed={id === pinned.value?.id}
              title={headline}
              onClick={() => attempt(pinKept(id))}
            >
              <span>
                <b>{name}</b> {entry.pinned && <span class="tag">pinned</span>}
              </span>
              <span class="note">{WHEN.format(timeMs)}</span>
              <span class="note">{headline}</span>
            </button>
            <IconButton icon="close" label="Remove from the history" onClick={() => attempt(forget(id))} />
          </li>
        )
      })}
    </ul>
  )
}

function BeforeAndAfter({ borrowGpu, onClose }: { borrowGpu: BorrowGpu; onClose: () => void }): VNode {
  const [failure, setFailure] = useState<string | null>(null)
  const [drawn, setDrawn] = useState<{ project: Project; pictures: Thumbnails }>()
  const attempt = (work: Promise<unknown>): void => {
    setFailure(null)
    work.catch((cause: unknown) => setFailure(messageOf(cause)))
  }
  const [before, after] = [pinned.value, current.value]
  const project = before?.pictures && after?.project
  useEffect(() => attempt(loadHistory()), [])
  useEffect(() => {
    if (project) attempt(picturesOf(project, borrowGpu).then((pictures) => setDrawn({ project, pictures })))
  }, [project])
  const actions = (
    <>
      <Button
        title="Stop comparing. The run stays in the history."
        disabled={!before}
        onClick={() => (pinned.value = null)}
      >
        Unpin
      </Button>
      <Button
        title="Compare later changes with the figures as they are now"
        disabled={!after}
        onClick={() => attempt(pinCurrent(borrowGpu))}
      >
        Pin the present run
      </Button>
    </>
  )
  return (
    <Dialog title="Before and after" class="before-after" {...{ failure, actions, onClose }}>
      <History attempt={attempt} />
      <div class="scroll" tabIndex={0}>
        {before && after ? (
          <Changes
            before={before}
            after={{ ...after, pictures: drawn?.project === after.project ? drawn.pictures : undefined }}
          />
        ) : (
          <p class="placeholder">
            {before ? 'Waiting for the counts…' : 'Pick an earlier run, or pin this one and change something.'}
          </p>
        )}
      </div>
    </Dialog>
  )
}

export function Pin({ borrowGpu }: { borrowGpu: BorrowGpu }): VNode {
  const [isOpen, setOpen] = useState(false)
  const [isBusy, setBusy] = useState(false)
  useEffect(recordRuns, [])
  const pin = (): void => {
    setBusy(true)
    pinCurrent(borrowGpu)
      .catch(showError)
      .finally(() => setBusy(false))
  }
  const isPinned = pinned.value !== null
  return (
    <div class="joined">
      <button
        type="button"
        class="button"
        title={isPinned ? 'See what has changed since the pinned run' : 'Keep this run, to see what a change does'}
        disabled={!isPinned && (isBusy || freshness.value === 'stale')}
        onClick={isPinned ? () => setOpen(true) : pin}
      >
        {isPinned ? 'Changes' : 'Pin'}
      </button>
      <IconButton class="button" icon="history" label="History of runs" onClick={() => setOpen(true)} />
      {isOpen && <BeforeAndAfter borrowGpu={borrowGpu} onClose={() => setOpen(false)} />}
    </div>
  )
}
