/** Sends the open scene to the main process, and handles its events: menu actions, files to open, and changed art. */
import { effect } from '@preact/signals'
import { messageOf } from '../../../core/base/errors.ts'
import type { ActionId, WindowEvent } from '../../../core/features/api/actions.ts'
import type { Preset } from '../../../core/preset/preset.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { withNewArt } from '../../../core/run/kept-settings.ts'
import { post } from '../../api.ts'
import { openPaths, reopen } from '../../client.ts'
import { open, opening } from './opening.ts'
import { attempt, error, project, showError, show, withChoices } from './session.ts'

/** After a reload these would only say what the artist has just done. */
const STALE_FINDINGS = ['art-changed', 'backdrop-changed']

/** Files that a browser sent have no path to be read from again. */
function isOnDisk(subject: Project): boolean {
  return !('uploaded' in subject) || subject.preset.inputs.length === 0
}

/**
 * Resolves once nothing is being opened. Opening clears the error banner and replaces the scene, so other events wait.
 */
function openingIsOver(): Promise<void> {
  return new Promise((resolve) => {
    const stop = opening.subscribe((now) => now ?? queueMicrotask(() => resolve(stop())))
  })
}

let reading: AbortController | undefined

/** Reloads the scene's files. The scene stays usable meanwhile, and is left as it is if they cannot be read. */
export async function readAgain(): Promise<void> {
  reading?.abort()
  const { signal } = (reading = new AbortController())
  await openingIsOver()
  const before = project.peek()
  if (!before || signal.aborted) return
  if (!isOnDisk(before))
    return showError('A browser does not say where files are. Open them again to see their changes.')
  const [outcome] = await Promise.allSettled([reopen(before.preset, { signal })])
  const current = project.peek()!
  if (signal.aborted || current.art !== before.art || current.model !== before.model) return
  if (current.preset.scene !== before.preset.scene) return
  if (outcome.status === 'rejected')
    return showError(`${messageOf(outcome.reason)}. The scene stays as it was until the files change again.`)
  const findings = outcome.value.findings.filter(({ code }) => !STALE_FINDINGS.includes(code))
  attempt(() => show(withNewArt(current, { ...outcome.value, findings })))
}

/** Posts each change of state, one request at a time so that they stay in order. Only the latest change is queued. */
function postStateChanges(): void {
  let latest: { preset: Preset; uploaded: boolean } | undefined
  let queue: Promise<unknown> = Promise.resolve()
  const send = async (): Promise<void> => {
    const scene = latest
    latest = undefined
    // If the main process has gone, the user's next action will report it.
    if (scene) await post('state', scene).catch(() => {})
  }
  effect(() => {
    if (!project.value) return
    latest = { preset: withChoices(project.value.preset), uploaded: !isOnDisk(project.value) }
    queue = queue.then(send)
  })
}

export function connectToMain(perform: (action: ActionId) => void): void {
  postStateChanges()
  new EventSource('api/events').addEventListener('message', ({ data }) => {
    const event = JSON.parse(data as string) as WindowEvent
    if (event.type === 'action') perform(event.action)
    else if (event.type === 'open') void open((options) => openPaths(event.inputs, options))
    else if (event.type === 'files-changed') void readAgain()
    else void openingIsOver().then(() => (error.value = `${error.peek() ?? ''} ${event.message}`.trim()))
  })
}
