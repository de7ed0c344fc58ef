/** The bytes of a report in each format. The command line and the window both write these. */
import { stringify } from 'csv-stringify/sync'
import { basename, isAbsolute } from 'node:path'
import { sheetOf } from '../core/features/report/csv.ts'
import { markdownOf } from '../core/features/report/markdown.ts'
import { withRecord, type ReportFormat } from '../core/features/report/record.ts'
import { withPaths } from '../core/preset/file.ts'
import type { Run } from '../core/run/run.ts'
import { withFoldersMasked } from './masked-paths.ts'
import { rebased } from './paths.ts'

export interface Report {
  run: Run
  /** Of the art or scene. */
  name: string
  /** The drawn page, for the formats that need one. */
  page?: string
}

export type PrintPdf = (page: string) => Promise<Uint8Array>

/**
 * The run with its art named from another folder. No relative path leads to another drive, so there the file's name is
 * left. Scripts follow a record's paths; a report is passed around, so it names no folder outside `project`.
 */
export function runFrom(format: ReportFormat, run: Run, from: string, to: string, project?: string): Run {
  const preset = withPaths(rebased(run.preset, from, to), (path) => (isAbsolute(path) ? basename(path) : path))
  return { ...run, preset: format === 'json' ? preset : withFoldersMasked(preset, to, project) }
}

export async function reportContent(
  format: ReportFormat,
  { run, name, page }: Report,
  printPdf: PrintPdf,
): Promise<string | Uint8Array> {
  if (format === 'pdf') return printPdf(page!)
  if (format === 'html') return withRecord(page!, run)
  if (format === 'md') return markdownOf(run, name)
  if (format === 'json') return `${JSON.stringify(run, null, 2)}\n`
  // Without the mark Excel reads UTF-8 as the system's code page. Some split on semicolons.
  return stringify(sheetOf(run, name), {
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n;\t]/,
    escape_formulas: true,
  })
}
