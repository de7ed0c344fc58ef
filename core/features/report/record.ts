/** The run record inside a report, which is what lets the report open again. */
import { InputError } from '../../base/errors.ts'
import { parseJson } from '../../base/json.ts'
import type { Run } from '../../run/run.ts'
import { parseRun } from '../../run/schema.ts'

export const REPORT_FORMATS = ['html', 'pdf', 'csv', 'md', 'json'] as const
export type ReportFormat = (typeof REPORT_FORMATS)[number]

const OPENING = '<script type="application/json" id="shadowbench-run">'

/** These are made from a page that the renderer draws. */
export function needsPage(format: ReportFormat): boolean {
  return format === 'html' || format === 'pdf'
}

/** With no `<` in the JSON, no name can end the element. */
export function withRecord(page: string, run: Run): string {
  const end = page.lastIndexOf('</body>')
  return `${page.slice(0, end)}${OPENING}${JSON.stringify(run).replaceAll('<', '\\u003c')}</script>${page.slice(end)}`
}

function recordIn(page: string): string {
  const start = page.lastIndexOf(OPENING)
  if (start < 0) throw new InputError('this page holds no run record, so it is no Shadowbench report or it is cut off')
  return page.slice(start + OPENING.length).split('<', 1)[0]
}

/** From the text of a JSON or an HTML report. */
export function runIn(text: string): Run {
  const json = text.trimStart().startsWith('<') ? recordIn(text) : text
  return parseRun(parseJson(json))
}
