import { needsPage, type ReportFormat } from '../../../core/features/report/record.ts'
import { post } from '../../api.ts'
import { saveFiles } from '../../client.ts'
import type { BorrowGpu } from '../../measure/attempts.ts'
import { diagnoses } from './selection.ts'
import { current, picturesOf } from './snapshot.ts'

/** Writes a report of the current run, which must be up to date. Resolves to where it went, or to null on a cancel. */
export async function writeReport(format: ReportFormat, borrowGpu: BorrowGpu): Promise<string | null> {
  const { project, name, run } = current.peek()!
  const props = { run, name, diagnoses: diagnoses.peek() }
  let page: string | undefined
  if (needsPage(format)) {
    const { reportPage } = await import('../../report/page.tsx')
    page = await reportPage({ ...props, pictures: await picturesOf(project, borrowGpu) })
  }
  type Reply = { path: string } | { fileName: string; base64: string } | null
  const reply = await post<Reply>('report', { format, name, run, page })
  if (!reply || 'path' in reply) return reply && reply.path
  const content = Uint8Array.from(atob(reply.base64), (character) => character.charCodeAt(0))
  return saveFiles([{ name: reply.fileName, content }], reply.fileName)
}
