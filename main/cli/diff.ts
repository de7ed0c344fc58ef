import type { Command } from 'commander'
import { resolve } from 'node:path'
import { leadProfile } from '../../core/cost/profiles.ts'
import { diffRuns } from '../../core/features/report/diff.ts'
import { diffHeadline, diffTables } from '../../core/features/report/tables.ts'
import { readRunFile } from '../import/run-file.ts'
import { paragraph, print, printJson, table } from './terminal.ts'

export function addDiff(program: Command): void {
  program
    .command('diff')
    .description('show what changed between two runs, with noise called a tie; needs no GPU')
    .argument('<before>', 'a .json or .html report')
    .argument('<after>', 'another')
    .option('--json', 'print {changes, ties, warnings}, for every phone, in place of the tables')
    .action(async (beforePath: string, afterPath: string, { json }: { json?: boolean }) => {
      const before = await readRunFile(resolve(beforePath))
      const after = await readRunFile(resolve(afterPath))
      const diff = diffRuns(before, after)
      if (json) return printJson(diff)
      const tables = diffTables(diff, leadProfile(after.preset).id).map(({ title, columns, rows }) => {
        const heads = columns.map((column) => column.title.toLowerCase())
        return `${title}\n${table(heads, rows)}`
      })
      print(diffHeadline(diff), ...diff.warnings.map((warning) => paragraph(warning, '! ')), ...tables)
    })
}
