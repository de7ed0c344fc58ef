/** Reads a command's inputs off the main thread, which stays free to show progress and to answer Ctrl-C. */
import { unpack } from '../../core/base/packed-buffers.ts'
import type { OpenedProject } from '../../core/features/api/messages.ts'
import { inWorker } from '../import/in-worker.ts'
import type { Summary } from '../import/summary.ts'
import type { ReadTask } from '../import/worker.ts'
import { progressLine } from './terminal.ts'

async function read<Result>(
  task: ReadTask['task'],
  inputs: string[],
  appFolder: string,
  backdrop?: string,
): Promise<Result> {
  const line = progressLine()
  const { text, bytes } = await inWorker(
    { task, request: { inputs, folder: process.cwd(), appFolder, backdrop } },
    { onProgress: ({ fraction }) => line.show({ stage: 'opening', fraction }) },
  ).finally(() => line.clear())
  return unpack(text, bytes.buffer)
}

export function openInputs(inputs: string[], appFolder: string, backdrop?: string): Promise<OpenedProject> {
  return read('open', inputs, appFolder, backdrop)
}

export function inspectInputs(inputs: string[], appFolder: string): Promise<Summary> {
  return read('inspect', inputs, appFolder)
}
