import type { Command } from 'commander'
import { fitProfile } from '../../core/calibrate/fit.ts'
import { profileText } from '../../core/cost/profile-file.ts'
import type { GpuProfile, RateName } from '../../core/cost/profile.ts'
import { RATE_WORDS } from '../../core/cost/rate-words.ts'
import { InputError } from '../../core/errors.ts'
import type { PageHost } from '../hosts/host.ts'
import { checkOutputs, writeOutput } from './output.ts'
import { isProfileFile } from './profile-files.ts'
import { runTask } from './task.ts'
import { paragraph, print, printJson, table } from './terminal.ts'

interface CalibrateOptions {
  out: string
  json?: boolean
  force?: boolean
}

function profileSummary({ name, rates, sources }: GpuProfile, path: string): string[] {
  const rows = (Object.keys(RATE_WORDS) as RateName[]).map((rate) => {
    const [value, low, high] = [rates[rate].value, rates[rate].low, rates[rate].high].map((each) =>
      Number(each.toPrecision(3)),
    )
    return [
      RATE_WORDS[rate].title,
      `${value} (${low} to ${high})`,
      RATE_WORDS[rate].unit,
      sources[`rates.${rate}`].basis === 'measured' ? 'measured' : 'not measured: nothing was held back by it',
    ]
  })
  return [
    paragraph(`${name}. ${sources.fine.note}`),
    table(['', 'rate (range)', '', ''], rows),
    paragraph(`Use it with --gpu ${path}`),
  ]
}

export function addCalibrate(program: Command, host: PageHost): void {
  program
    .command('calibrate')
    .description("measure this computer's GPU into a profile, which --gpu then takes")
    .requiredOption('--out <file>', 'where to write the profile (.json)')
    .option('--json', 'print the profile in place of the table')
    .option('--force', 'replace the file if it exists')
    .action(async ({ out, json, force = false }: CalibrateOptions) => {
      if (!isProfileFile(out)) throw new InputError(`--out ${out}: expected a name that ends in .json`)
      await checkOutputs([out], [], force)
      const { result } = await runTask(host, Promise.resolve({ kind: 'calibrate' } as const))
      const profile = fitProfile(result, { year: new Date().getFullYear() })
      if (json) printJson(profile)
      else print(...profileSummary(profile, out))
      await writeOutput(out, profileText(profile))
    })
}
