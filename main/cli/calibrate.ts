import type { Command } from 'commander'
import { InputError } from '../../core/base/errors.ts'
import { threeDigits } from '../../core/base/units.ts'
import { profileText } from '../../core/cost/profile-file.ts'
import type { GpuProfile, RateName } from '../../core/cost/profile.ts'
import { RATE_WORDS } from '../../core/cost/rate-words.ts'
import { fitProfile } from '../../core/features/calibrate/fit.ts'
import { checkOutputs, writeOutput } from '../disk/write.ts'
import type { PageHost } from '../hosts/host.ts'
import { calibratePhone, withPhoneOptions, type PhoneCommandOptions } from './phone.ts'
import { isProfileFile } from './profile-files.ts'
import { runTask } from './task.ts'
import { paragraph, print, printJson, table } from './terminal.ts'

interface CalibrateOptions extends PhoneCommandOptions {
  phone?: boolean
}

function profileSummary({ name, rates, sources }: GpuProfile, path: string): string[] {
  const rows = (Object.keys(RATE_WORDS) as RateName[]).map((rate) => {
    const [value, low, high] = [rates[rate].value, rates[rate].low, rates[rate].high].map(threeDigits)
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

async function calibrateHere(host: PageHost): Promise<{ profile: GpuProfile; summary: string[] }> {
  const { result } = await runTask(host, Promise.resolve({ kind: 'calibrate' } as const))
  return { profile: fitProfile(result, { year: new Date().getFullYear() }), summary: [] }
}

export function addCalibrate(program: Command, host: PageHost): void {
  withPhoneOptions(program.command('calibrate'))
    .description("measure this computer's GPU, or a phone's, into a profile, which --gpu then takes")
    .requiredOption('--out <file>', 'where to write the profile (.json)')
    .option('--json', 'print the profile in place of the table')
    .option('--force', 'replace the file if it exists')
    .action(async (inputs: string[], options: CalibrateOptions) => {
      const { out, json, force = false, phone, ...ofPhone } = options
      const [stray] = [...inputs, ...Object.keys(ofPhone).map((name) => `--${name}`)]
      if (!phone && stray !== undefined) throw new InputError(`${stray}: this goes only with --phone`)
      if (!isProfileFile(out)) throw new InputError(`--out ${out}: expected a name that ends in .json`)
      checkOutputs([out], [], force)
      const { profile, summary } = await (phone ? calibratePhone(inputs, options, host) : calibrateHere(host))
      if (json) printJson(profile)
      else print(...summary, ...profileSummary(profile, out))
      writeOutput(out, profileText(profile))
    })
}
