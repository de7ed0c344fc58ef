/** The bytes of a report in each format. The command line and the window both write these. */
import { stringify } from 'csv-stringify/sync'
import { basename, isAbsolute } from 'node:path'
import { csvRowsOf } from '../core/features/report/csv.ts'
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
  /** The rendered HTML, for the formats that need it. */
  page?: string
}

export type PrintPdf = (page: string) => Promise<Uint8Array>

/**
 * Rebases the run's art paths from the folder `from` to `to`. Art on another drive has no relative path, so only its
 * file name is kept. A JSON record keeps its folder names for scripts to follow. The other formats are shared, so
 * folders outside `project` are masked.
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
  // Without the BOM, Excel reads UTF-8 as the system's code page. Semicolons are quoted since some locales split on
  // them.
  return stringify(csvRowsOf(run, name), {
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n;\t]/,
    escape_formulas: true,
  })
}
