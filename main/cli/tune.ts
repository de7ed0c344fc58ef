import { InvalidArgumentError, type Command } from 'commander'
import { dirname, extname, resolve } from 'node:path'
import { CheckFailed, InputError, within } from '../../core/base/errors.ts'
import { formatBytes, formatExtra } from '../../core/base/units.ts'
import type { OpenedProject, Task } from '../../core/features/api/messages.ts'
import { checkTechniques, type Goal, type Tuned } from '../../core/features/tune/tune.ts'
import { settingsWords, tunedWords } from '../../core/features/tune/words.ts'
import { presetText } from '../../core/preset/file.ts'
import { parsePreset, type Preset } from '../../core/preset/preset.ts'
import { caveatsOf } from '../../core/run/caveats.ts'
import { formatLooks } from '../../core/run/looks-score.ts'
import { NEEDS, type Need } from '../../core/scene/needs.ts'
import { checkOutputs, writeAll } from '../disk/write.ts'
import type { PageHost } from '../hosts/host.ts'
import { rebased } from '../paths.ts'
import { withGpus } from './profile-files.ts'
import { openInputs } from './read.ts'
import { amount, applySettings, commaList, filesRead, withSettingOptions, type SettingOptions } from './settings.ts'
import { runTask } from './task.ts'
import { paragraph, print, printable, printJson, table } from './terminal.ts'

interface TuneCommandOptions extends SettingOptions {
  budgetMs?: number[]
  budgetMib?: number[]
  needs?: Need[]
  tiers?: boolean
  exhaustive?: boolean
  out?: string
  json?: boolean
  force?: boolean
}

const TIERS = ['low', 'medium', 'high']

const EXAMPLES = `
Examples:
  shadowbench tune hero.json --gpu "Redmi 9" --budget-ms 1.5 --needs light-moves --out tuned.json
  shadowbench tune level.glb ./MyUnityProject --tier Medium --budget-ms 4 --budget-mib 8 --out medium.json
  shadowbench tune garden --tiers --budget-ms 1,4,12 --out garden.json`

function amounts(text: string): number[] {
  return commaList(text).map(amount)
}

function needList(text: string, earlier: Need[] = []): Need[] {
  const needs = commaList(text, earlier) as Need[]
  if (needs.some((need) => !NEEDS.includes(need))) throw new InvalidArgumentError(`Choose from ${NEEDS.join(', ')}.`)
  return needs
}

function outputsOf({ out, tiers }: TuneCommandOptions): string[] {
  if (out === undefined) return []
  if (extname(out).toLowerCase() !== '.json') throw new InputError(`--out ${out}: expected a name that ends in .json`)
  return tiers ? TIERS.map((name) => out.replace(/\.json$/i, `-${name}$&`)) : [out]
}

function goalsOf(preset: Preset, { gpu, budgetMs = [preset.budget.ms], budgetMib, tiers }: TuneCommandOptions): Goal[] {
  for (const ms of budgetMs) within('--budget-ms', () => parsePreset({ ...preset, budget: { ...preset.budget, ms } }))
  const lists = { '--budget-ms': budgetMs, '--budget-mib': budgetMib, '--gpu': tiers ? gpu : undefined }
  for (const [option, list] of Object.entries(lists)) {
    if (!list || list.length === 1 || (tiers && list.length === TIERS.length)) continue
    throw new InputError(
      tiers
        ? `${option}: with --tiers, give one value, or one each for low, medium and high`
        : `${option}: expected one number, such as 1.5; a list is for --tiers`,
    )
  }
  if (tiers && !Object.values(lists).some((list) => list?.length === TIERS.length)) {
    throw new InputError('--tiers: give three phones or three budgets, for low, medium and high')
  }
  return (tiers ? [...TIERS.keys()] : [0]).map((tier): Goal => {
    const own = <Value>(list: Value[]): Value => list.at(tier) ?? list[0]
    const { gpus } = tiers && gpu ? withGpus(preset, [own(gpu)]) : preset
    return { gpus, budgetMs: own(budgetMs), budgetMib: budgetMib ? own(budgetMib) : null }
  })
}

async function prepare(
  inputs: string[],
  options: TuneCommandOptions,
  appFolder: string,
): Promise<Extract<Task<OpenedProject>, { kind: 'tune' }>> {
  const { needs, exhaustive, technique, tier, force = false } = options
  const outputs = outputsOf(options)
  if (tier && tier.length > 1) throw new InputError('--tier: one tier is tuned at a time')
  const project = await openInputs(inputs, appFolder)
  const preset = applySettings(project.preset, options)
  within('--technique', () => checkTechniques(preset, technique))
  const goals = goalsOf(preset, options)
  checkOutputs(outputs, filesRead(inputs, preset, options), force)
  return { kind: 'tune', project: { ...project, preset }, goals, needs, exhaustive, techniques: technique }
}

function summary(preset: Preset, tuned: Tuned, name: string): string[] {
  const { headline, details } = tunedWords(preset, tuned)
  const { frontier, others, best } = tuned
  const rows = [...frontier, ...others].map((point) => [
    point.technique,
    settingsWords(preset, point),
    formatLooks(point.looks),
    formatExtra(point.extraMs),
    formatBytes(point.extraBytes),
    JSON.stringify(point) === JSON.stringify(best) ? 'best' : point.fits ? 'fits' : 'over',
    others.includes(point) ? 'off the frontier' : '',
  ])
  const head = ['', 'settings', 'looks', 'over none (80% range)', 'memory', 'budget', '']
  return [
    [paragraph(name + headline), ...details.map((detail) => paragraph(detail, '  '))].join('\n'),
    rows.length > 0 ? table(head, rows, ['left', 'left', 'right', 'left', 'right']) : '',
  ]
}

export function addTune(program: Command, host: PageHost): void {
  const command = program
    .command('tune')
    .description('find the best-looking shadow that fits a budget on every phone named')
    .argument('<input...>', 'whatever compare takes')
  withSettingOptions(command)
    .option('--budget-ms <n>', "the time that shadows may add to a frame (default: the preset's)", amounts)
    .option('--budget-mib <n>', 'the memory that they may add (default: no limit)', amounts)
    .option('--needs <a,b>', `what the game needs of them: ${NEEDS.join(', ')}`, needList)
    .option('--tiers', 'tune low, medium and high: --gpu and the budgets then take one value, or three')
    .option('--exhaustive', 'try every combination of settings, which is slow')
    .option('--out <preset>', 'write the winner as a preset (.json); with --tiers, as NAME-low.json and so on')
    .option('--json', 'print the result in place of the table')
    .option('--force', 'replace files that exist')
    .addHelpText('after', EXAMPLES)
    .action(async (inputs: string[], options: TuneCommandOptions) => {
      let task!: ReturnType<typeof prepare>
      const { result } = await runTask(host, () => (task = prepare(inputs, options, host.appFolder)))
      const { project } = await task
      const { preset } = project
      const fits = result.every(({ best }) => best !== null)
      const files = fits ? outputsOf(options) : []
      if (options.json) {
        const tiers = options.tiers && result.map((tuned, i) => ({ name: TIERS[i], ...tuned }))
        printJson({ ...(result.find(({ best }) => !best) ?? result[0]), ...(tiers && { tiers }), files })
      } else
        print(
          ...caveatsOf(project).map((caveat) => paragraph(caveat)),
          ...result.flatMap((tuned, i) => summary(preset, tuned, options.tiers ? `${TIERS[i]}: ` : '')),
        )
      if (!fits) {
        const misses = options.json ? result.filter(({ best }) => !best) : []
        for (const tuned of misses) process.stderr.write(`${printable(tunedWords(preset, tuned).headline)}\n`)
        throw new CheckFailed()
      }
      writeAll(
        files.map((path, i) => [path, presetText(rebased(result[i].preset!, process.cwd(), dirname(resolve(path))))]),
      )
      if (!options.json && files.length > 0) print(`\n${paragraph(`Wrote ${files.join(', ')}.`)}`)
    })
}
