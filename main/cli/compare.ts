import type { Command } from 'commander'
import { dirname, extname, join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { OpenedProject } from '../../core/api/messages.ts'
import { HostError, InputError } from '../../core/errors.ts'
import { casesOf } from '../../core/run/cases.ts'
import { jobApp, type JobOutcome } from '../api/job-app.ts'
import type { PageHost } from '../hosts/host.ts'
import { openProject } from '../import/project.ts'
import { rebased } from '../paths.ts'
import { checkOutputs, writeOutput } from './output.ts'
import { runSummary } from './run-summary.ts'
import { applySettings, repeated, withSettingOptions, type SettingOptions } from './settings.ts'
import { print, printJson, progressLine } from './terminal.ts'

interface CompareOptions extends SettingOptions {
  frames?: string
  out?: string[]
  timing: boolean
  json?: boolean
  force?: boolean
}

const START_LIMIT_MS = 60_000

const EXAMPLES = `
Examples:
  shadowbench compare garden --gpu "Galaxy A14"
  shadowbench compare hero.json --technique one-pass,two-draw --set count=300 --set shadow.offset=[4,8]
  shadowbench compare ./props --no-timing --frames pictures --out run.json`

async function prepare(inputs: string[], options: CompareOptions, appFolder: string): Promise<OpenedProject> {
  const { out = [], frames, force = false } = options
  const unknown = out.find((path) => extname(path).toLowerCase() !== '.json')
  if (unknown !== undefined) throw new InputError(`--out ${unknown}: expected a name that ends in .json`)
  const project = await openProject({ inputs, folder: process.cwd(), appFolder })
  const preset = applySettings(project.preset, options)
  const pictures = frames === undefined ? [] : casesOf(preset).map(({ id }) => join(frames, `${id}.png`))
  const read = [...inputs, ...[...preset.inputs, ...preset.dependencies].map(({ path }) => path)]
  await checkOutputs([...out, ...pictures], read, force)
  return { ...project, preset }
}

async function runOn(host: PageHost, project: Promise<OpenedProject>, options: CompareOptions): Promise<JobOutcome> {
  const progress = progressLine()
  const { app, started, outcome } = jobApp({
    appFolder: host.appFolder,
    project,
    timing: options.timing,
    pictures: options.frames !== undefined,
    onProgress: (step) => progress.show(step),
  })
  const opening = host.open(app, 'job')
  const fail = (cause: string) => (): never => {
    throw new HostError(cause)
  }
  const late = setTimeout(START_LIMIT_MS, null, { ref: false }).then(fail('the browser did not open the page'))
  const died = opening.then(({ closed }) => closed).then(fail('the page was closed before it finished'))
  try {
    return await Promise.race([outcome, died, Promise.race([started, late]).then(() => outcome)])
  } catch (error) {
    // Bad input is the news, even on a machine with no browser.
    await project
    throw error
  } finally {
    progress.clear()
    await opening.then(
      (page) => page.close(),
      () => {},
    )
  }
}

export function addCompare(program: Command, host: PageHost): void {
  const command = program
    .command('compare')
    .description('draw, count and time each technique, and predict it on phones')
    .argument('<input...>', 'images, an atlas descriptor, a folder, a preset or run file, or "sprites" or "garden"')
  withSettingOptions(command)
    .option('--frames <dir>', 'write each picture there as <technique>.png, or real-time-<tier>.png')
    .option('--out <file>', 'write the run record (.json); may repeat', repeated)
    .option('--no-timing', 'only count and predict')
    .option('--json', 'print the run record in place of the tables')
    .option('--force', 'replace files that exist')
    .addHelpText('after', EXAMPLES)
    .action(async (inputs: string[], options: CompareOptions) => {
      const project = prepare(inputs, options, host.appFolder)
      const { run, pictures } = await runOn(host, project, options)
      // Printed first, so that a full disk does not cost the result.
      if (options.json) printJson(run)
      else print(...runSummary(run, (await project).art))
      for (const [id, png] of pictures) await writeOutput(join(options.frames!, `${id}.png`), png)
      for (const path of options.out ?? []) {
        const preset = rebased(run.preset, process.cwd(), dirname(resolve(path)))
        await writeOutput(path, `${JSON.stringify({ ...run, preset }, null, 2)}\n`)
      }
    })
}
