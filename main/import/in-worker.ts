import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { errorOf, type Failure, type OpenedProject } from '../../core/api/messages.ts'
import type { OpenRequest } from './project.ts'

/** A thread for each request: when it ends, the codecs' memory goes with it. */
export async function openInWorker(request: OpenRequest): Promise<OpenedProject> {
  const worker = new Worker(join(request.appFolder, 'main', 'import-worker.cjs'), { workerData: request })
  try {
    const [reply] = (await once(worker, 'message')) as [{ project: OpenedProject } | { failure: Failure }]
    if ('failure' in reply) throw errorOf(reply.failure)
    return reply.project
  } finally {
    void worker.terminate()
  }
}
