import type { Command } from 'commander'
import { dirname, extname, join, resolve } from 'node:path'
import type { OpenedProject } from '../../core/api/messages.ts'
import { InputError } from '../../core/errors.ts'
import { looksPictureNames } from '../../core/looks/reference.ts'
import { casesOf } from '../../core/run/cases.ts'
import type { PageHost } from '../hosts/host.ts'
import { rebased } from '../paths.ts'
import { checkOutputs, writeOutput } from './output.ts'
import { openInputs } from './read.ts'
import { runSummary } from './run-summary.ts'
import { applySettings, repeated, withSettingOptions, type SettingOptions } from './settings.ts'
import { runTask } from './task.ts'
import { print, printJson } from './terminal.ts'

interface CompareOptions extends SettingOptions {
  backdrop?: string
  frames?: string
  out?: string[]
  timing: boolean
  looks?: boolean
  json?: boolean
  force?: boolean
}

const EXAMPLES = `
Examples:
  shadowbench compare garden --gpu "Galaxy A14"
  shadowbench compare hero.json --technique one-pass,two-draw --set count=300 --set shadow.offset=[4,8]
  shadowbench compare level.glb ./MyUnityProject --tier Medium,High
  shadowbench compare ./props --no-timing --frames pictures --out run.json`

async function prepare(inputs: string[], options: CompareOptions, appFolder: string): Promise<OpenedProject> {
  const { out = [], frames, force = false } = options
  const unknown = out.find((path) => extname(path).toLowerCase() !== '.json')
  if (unknown !== undefined) throw new InputError(`--out ${unknown}: expected a name that ends in .json`)
  const project = await openInputs(inputs, appFolder, options.backdrop)
  const preset = applySettings(project.preset, options)
  const names = [...casesOf(preset).map(({ id }) => id), ...(options.looks ? looksPictureNames(preset) : [])]
  const pictures = frames === undefined ? [] : names.map((name) => join(frames, `${name}.png`))
  const read = [...inputs, ...[...preset.inputs, ...preset.dependencies].map(({ path }) => path)]
  await checkOutputs([...out, ...pictures], read, force)
  return { ...project, preset }
}

function nameOf({ art, model, preset }: OpenedProject): string {
  return art?.name ?? model?.name ?? (preset.scene === 'model' ? 'lights' : preset.scene)
}

export function addCompare(program: Command, host: PageHost): void {
  const command = program
    .command('compare')
    .description('draw, count and time each technique, and predict it on phones')
    .argument(
      '<input...>',
      'art, a model, engine settings or their folder, a preset or run file, or "sprites", "garden" or "lights"',
    )
  withSettingOptions(command)
    .option('--backdrop <file>', 'a screenshot of the game to draw under the sprites; it is not counted or timed')
    .option('--frames <dir>', 'write each picture there as <technique>.png, or real-time-<tier>.png')
    .option('--out <file>', 'write the run record (.json); may repeat', repeated)
    .option('--looks', 'score each picture against a slow reference; --frames then adds that, and the differences')
    .option('--no-timing', 'only count and predict')
    .option('--json', 'print the run record in place of the tables')
    .option('--force', 'replace files that exist')
    .addHelpText('after', EXAMPLES)
    .action(async (inputs: string[], options: CompareOptions) => {
      const project = prepare(inputs, options, host.appFolder)
      const wanted = { kind: 'compare', timing: options.timing, pictures: options.frames !== undefined } as const
      const task = project.then((opened) => ({ ...wanted, looks: options.looks === true, project: opened }))
      const { result: run, pictures } = await runTask(host, task)
      // Printed first, so that a full disk does not cost the result.
      if (options.json) printJson(run)
      else print(...runSummary(run, nameOf(await project)))
      for (const [id, png] of pictures) await writeOutput(join(options.frames!, `${id}.png`), png)
      for (const path of options.out ?? []) {
        const preset = rebased(run.preset, process.cwd(), dirname(resolve(path)))
        await writeOutput(path, `${JSON.stringify({ ...run, preset }, null, 2)}\n`)
      }
    })
}
