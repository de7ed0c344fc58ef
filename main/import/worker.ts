/** The thread that reads the user's files, so that decoding stalls nothing and can be stopped at any moment. */
import { parentPort, workerData } from 'node:worker_threads'
import { bytesOf, pack } from '../../core/base/packed-buffers.ts'
import { failureOf, type Failure, type OpenProgress } from '../../core/features/api/messages.ts'
import { listScenes } from './level/level.ts'
import { openProject, type OpenRequest } from './project.ts'
import { readUntilStable } from './stable-read.ts'
import { summarize } from './summary.ts'

const TASKS = { open: openProject, inspect: summarize, scenes: listScenes }
const PROGRESS_STEP = 0.01

export interface ReadTask {
  task: keyof typeof TASKS
  request: OpenRequest
}

export interface Packed {
  text: string
  bytes: Uint8Array<ArrayBuffer>
}

export type ImportReply = { progress: OpenProgress } | { failure: Failure } | Packed

function reply(message: ImportReply): void {
  parentPort!.postMessage(message, 'bytes' in message ? [message.bytes.buffer] : [])
}

async function work({ task, request }: ReadTask): Promise<void> {
  let last: OpenProgress | undefined
  const onProgress = (progress: OpenProgress): void => {
    if (last?.stage === progress.stage && progress.fraction - last.fraction < PROGRESS_STEP) return
    reply({ progress: (last = progress) })
  }
  const packed = pack(await readUntilStable<unknown>(() => TASKS[task](request, onProgress)))
  reply({ text: packed.text, bytes: bytesOf(packed) })
}

work(workerData as ReadTask).catch((error: unknown) => reply({ failure: failureOf(error) }))
