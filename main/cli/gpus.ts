import type { Command } from 'commander'
import { InputError } from '../../core/base/errors.ts'
import { builtInProfiles, searchProfiles } from '../../core/cost/profiles.ts'
import { print, printJson, table } from './terminal.ts'

const FOOTNOTE =
  'Rates are estimates of what is really reached in a second: Gpixels blended, bilinear Gtexels, 16-bit GFLOP and GB.\n' +
  'Add --json for all the rates, their ranges and their sources.'

export function addGpus(program: Command): void {
  program
    .command('gpus')
    .description('list the phone profiles, newest first')
    .argument('[name...]', 'only those that match a phone, chip or GPU name')
    .option('--json', 'print the profiles whole')
    .action((words: string[], { json }: { json?: boolean }) => {
      const query = words.join(' ')
      const profiles = searchProfiles(query, builtInProfiles)
      if (profiles.length === 0) throw new InputError(`no GPU or phone is named "${query}"`)
      if (json) return printJson(profiles)
      const rows = profiles.map(({ id, year, devices, screen, rates }) => [
        id,
        String(year),
        devices.join(', '),
        screen.join('×'),
        ...[rates.blendedFill, rates.texture, rates.alu16, rates.bandwidth].map(({ value }) =>
          String(Number(value.toPrecision(2))),
        ),
      ])
      const head = ['id', 'year', 'phones', 'screen', 'fill', 'texture', 'arithmetic', 'bandwidth']
      print(table(head, rows, ['left', 'left', 'left', 'right', 'right', 'right', 'right', 'right']), FOOTNOTE)
    })
}
