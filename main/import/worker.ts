/** The thread that opens a project, so that decoding never stalls the window. */
import { parentPort, workerData } from 'node:worker_threads'
import { failureOf } from '../../core/api/messages.ts'
import { openProject, type OpenRequest } from './project.ts'

openProject(workerData as OpenRequest).then(
  (project) => parentPort!.postMessage({ project }),
  (error: unknown) => parentPort!.postMessage({ failure: failureOf(error) }),
)
