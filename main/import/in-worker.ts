import { on } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { InputError } from '../../core/base/errors.ts'
import { errorOf, type OnOpenProgress } from '../../core/features/api/messages.ts'
import { cleanUpAfter } from '../shutdown.ts'
import type { Packed, ReadTask, ImportReply } from './worker.ts'

interface WorkerOptions {
  signal?: AbortSignal
  onProgress?: OnOpenProgress
}

/** Runs the task in a new thread, whose end frees the codecs' memory. Rejects with an AbortError if it is cancelled. */
export async function inWorker(task: ReadTask, { signal, onProgress }: WorkerOptions = {}): Promise<Packed> {
  const worker = new Worker(join(task.request.appFolder, 'main', 'import-worker.cjs'), { workerData: task })
  cleanUpAfter(worker)
  try {
    for await (const [reply] of on(worker, 'message', { signal }) as AsyncIterable<[ImportReply]>) {
      if ('failure' in reply) throw errorOf(reply.failure)
      if ('text' in reply) return reply
      onProgress?.(reply.progress)
    }
    throw new Error('The thread that reads files gave no answer')
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error
    throw new InputError(`${task.request.inputs.join(', ')}: there is not enough memory to read it`)
  } finally {
    void worker.terminate()
  }
}
