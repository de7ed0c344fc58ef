/**
 * A run as Markdown for a pull request. The verdict and the first phone's figures are visible, and the rest is
 * collapsed.
 */
import { someOf } from '../../base/names.ts'
import { formatExtra } from '../../base/units.ts'
import { leadProfile, profileLabel, profilesOf } from '../../cost/profiles.ts'
import { extraMs } from '../../run/budget.ts'
import { titleOf } from '../../run/cases.ts'
import { checkHeadline } from '../../run/check.ts'
import type { Run } from '../../run/run.ts'
import { verdictOf } from '../../run/verdict.ts'
import { isBaseline } from '../../techniques/shared/technique.ts'
import { groupFindings } from '../doctor/group.ts'
import { settingsOf, settingWords } from './settings.ts'
import { figureTables, fitWords, methodOf, type Table } from './tables.ts'

/** GitHub refuses a comment of more than 65,536 characters, and a level may have thousands of settings or findings. */
const MAX_ROWS = 120

/**
 * Escapes markup. GitHub links mentions, issue numbers and URLs even in escaped text, so a word joiner breaks those up.
 */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')
    .replace(/[\\`*_[\]|~$#]/g, '\\$&')
    .replace(/[&<>]/g, (character) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[character]!)
    .replace(/@|#(?=\d+\b)|:(?=\/\/)|\bwww(?=\.)/gi, '$&&#8288;')
    .replace(/^\s*(\d*)([-+.)])(?=\s|$|-)/, '$1\\$2')
}

function capped(lines: string[]): string {
  const more = lines.length - MAX_ROWS
  return lines.slice(0, MAX_ROWS).join('\n') + (more > 0 ? `\n\nAnd ${more} more, which the HTML report lists.` : '')
}

function list(items: string[]): string {
  return capped(items.map((item) => `- ${escapeMarkdown(item)}`))
}

function marked({ title, kind }: Pick<Table, 'title' | 'kind'>): string {
  return kind ? `${title} (${kind})` : title
}

function grid({ columns, rows }: Pick<Table, 'columns' | 'rows'>): string {
  const line = (cells: string[]): string => `| ${cells.map(escapeMarkdown).join(' | ')} |`
  return capped([line(columns.map(marked)), `|${' --- |'.repeat(columns.length)}`, ...rows.map(line)])
}

function folded(summary: string, body: string): string {
  return body && `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`
}

function phoneMatrix(run: Run): string {
  const { preset } = run
  const shadows = run.results.filter((result) => !isBaseline(result))
  const rows = profilesOf(preset).map((profile) => [
    profileLabel(profile),
    ...shadows.map((result) => {
      const prediction = result.predictions.find(({ gpu }) => gpu === profile.id)!
      const fit = fitWords(run, result, prediction)
      return prediction.supported ? `${fit}: ${formatExtra(extraMs(prediction))}` : fit
    }),
  ])
  const columns = ['Phone', ...shadows.map((result) => titleOf(preset, result))].map((title) => ({ title }))
  return shadows.length > 0 ? grid({ columns, rows }) : ''
}

export function markdownOf(run: Run, name: string): string {
  const { preset, check } = run
  const { caveats, headline, details } = verdictOf(run, leadProfile(preset))
  const findings = groupFindings(run.findings).map(({ severity, subjects, message, fix }) =>
    `${severity === 'warning' ? 'Warning' : 'Note'}, ${someOf(subjects)}: ${message} ${fix?.text ?? ''}`.trim(),
  )
  const settings = {
    columns: [{ title: 'Setting' }, { title: 'Value' }],
    rows: settingsOf(preset).map(([path, value]) => [path, settingWords(value)]),
  }
  const blocks = [
    `## Shadows for ${escapeMarkdown(name)}`,
    ...caveats.map(escapeMarkdown),
    `**${escapeMarkdown(headline)}**`,
    list(details),
    ...(check ? [`**${checkHeadline(check)}**`, list(check.failures.map(({ message }) => message))] : []),
    ...figureTables(run).flatMap((table) => [`### ${escapeMarkdown(marked(table))}`, grid(table)]),
    folded('Time added on every phone (estimated)', phoneMatrix(run)),
    folded(`Findings (${findings.length})`, list(findings)),
    folded('Settings', grid(settings)),
    folded('Method and hardware', list(methodOf(run).map(({ kind, text }) => `What is ${kind}: ${text}`))),
  ]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}
