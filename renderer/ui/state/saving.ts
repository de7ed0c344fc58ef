/** Saves exports, bakes, reports and the preset from the window. */
import { signal } from '@preact/signals'
import { baseName, stemOf } from '../../../core/base/names.ts'
import { bytesOf, pack } from '../../../core/base/packed-buffers.ts'
import type { TargetId } from '../../../core/engines/targets.ts'
import { errorOf, PIECE_BYTES } from '../../../core/features/api/messages.ts'
import type { ReportFormat } from '../../../core/features/report/record.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { knowsPaths, saveZip } from '../../client.ts'
import { nextTask } from '../../gl/queries.ts'
import type { BorrowGpu } from '../../measure/attempts.ts'
import { exportJson } from './library.ts'
import { notice } from './notice.ts'
import type { Message, SaveReply, SaveRequest, SaveResult } from './save-worker.ts'
import { underTier } from './selection.ts'
import { error, project, showError, withChoices } from './session.ts'
import { writeReport } from './write-report.ts'

export const isSaving = signal(false)

let controller: AbortController | undefined

function folderName({ preset, art, model }: Project): string {
  const name = preset.scene === 'garden' ? undefined : (art ?? model)?.name
  return stemOf(name ?? '').replaceAll(/[^\p{L}\p{N}_-]+/gu, '-') || preset.scene
}

async function saveAndNotify(write: () => Promise<string | null>, remark: string): Promise<void> {
  error.value = notice.value = null
  const place = await write().catch(showError)
  if (place) notice.value = { text: `Saved ${place}. ${remark}` }
}

/** The project goes in pieces, since copying a large atlas at once would stall the page. */
async function send(worker: Worker, subject: Project, order: SaveRequest, abort: AbortSignal): Promise<void> {
  const post = (message: Message, ...transfer: ArrayBuffer[]): void => worker.postMessage(message, transfer)
  const packed = pack(subject)
  post({ byteLength: packed.byteLength })
  for (let offset = 0; offset < packed.byteLength && !abort.aborted; offset += PIECE_BYTES) {
    const piece = bytesOf(packed, offset, PIECE_BYTES)
    post({ offset, piece }, piece.buffer)
    await nextTask()
  }
  post({ text: packed.text, order })
}

function inWorker(subject: Project, order: SaveRequest, abort: AbortSignal): Promise<SaveResult> {
  const worker = new Worker(new URL('./save-worker.ts', import.meta.url), { type: 'module' })
  return new Promise<SaveResult>((resolve, reject) => {
    abort.addEventListener('abort', () => reject(abort.reason))
    worker.addEventListener('error', () => reject(new Error('The thread that prepares files has stopped.')))
    worker.addEventListener('message', ({ data }: MessageEvent<SaveReply>) =>
      'failure' in data ? reject(errorOf(data.failure)) : resolve(data),
    )
    send(worker, subject, order, abort).catch(reject)
  }).finally(() => worker.terminate())
}

export function cancelSaving(): void {
  controller?.abort()
  isSaving.value = false
}

/** Saves from the settings as they are now, even if they change while the worker runs. */
async function save(suffix: string, order: SaveRequest, open = project.peek()!): Promise<void> {
  cancelSaving()
  const { signal: abort } = (controller = new AbortController())
  isSaving.value = true
  error.value = notice.value = null
  const [outcome] = await Promise.allSettled([inWorker({ ...open, preset: withChoices(open.preset) }, order, abort)])
  if (abort.aborted) return
  isSaving.value = false
  if (outcome.status === 'rejected') return showError(outcome.reason)
  const { zip, remark } = outcome.value
  await saveAndNotify(() => saveZip(zip, `${folderName(open)}-${suffix}`), remark)
}

export function saveExport(target: TargetId, technique: string): Promise<void> {
  return save(`${technique}-${target}`, { kind: 'export', target, technique }, underTier(project.peek()!))
}

export function saveBake(): Promise<void> {
  return save('baked', { kind: 'bake' })
}

export function saveRepadded(technique: string): Promise<void> {
  return save('re-padded', { kind: 're-pad', technique })
}

export function saveReport(format: ReportFormat, borrowGpu: BorrowGpu): Promise<void> {
  return saveAndNotify(() => writeReport(format, borrowGpu), '')
}

export function savePreset(): Promise<void> {
  const { preset: own, level } = project.peek()!
  const preset = withChoices(own)
  const place = level ? baseName(own.inputs[0].path) : 'your files'
  const namesFiles = preset.inputs.length > 0 || preset.backdrop
  return saveAndNotify(() => exportJson(preset), namesFiles && !knowsPaths ? `Keep it beside ${place}.` : '')
}
