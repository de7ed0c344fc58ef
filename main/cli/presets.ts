import type { Command } from 'commander'
import { dirname, resolve } from 'node:path'
import { InputError, within } from '../../core/base/errors.ts'
import { extensionOf } from '../../core/base/names.ts'
import { BUNDLE_EXTENSION } from '../../core/features/share/bundle.ts'
import { shareText } from '../../core/features/share/text.ts'
import { BUILT_IN_LESSONS } from '../../core/preset/built-in.ts'
import { presetText } from '../../core/preset/file.ts'
import { parsePreset } from '../../core/preset/preset.ts'
import { plannerOf } from '../../core/run/frame-planner.ts'
import { checkOutputs, writeOutput } from '../disk/write.ts'
import type { PageHost } from '../hosts/host.ts'
import { rebased } from '../paths.ts'
import { packPreset } from '../store/presets-pack.ts'
import { openInputs } from './read.ts'
import { applySettings, filesRead, repeated, withSettingOptions, type SettingOptions } from './settings.ts'
import { paragraph, print, printable, printJson } from './terminal.ts'

interface ShareOptions extends SettingOptions {
  backdrop?: string
  name?: string
  description?: string
  out?: string[]
  json?: boolean
  force?: boolean
}

const EXAMPLES = `
Examples:
  shadowbench share sprites --set shadow.softness=12
  shadowbench share hero.json --gpu my-phone.json --name "Hero, soft" --out hero.shadowbench
  shadowbench share drop-shadow hero.json --out hero.preset.json`

function listPresets({ json }: { json?: boolean }): void {
  if (json) return printJson(BUILT_IN_LESSONS)
  const width = Math.max(...BUILT_IN_LESSONS.map(({ id }) => id.length)) + 2
  print(
    BUILT_IN_LESSONS.map(({ id, description }) => paragraph(description, id.padEnd(width))).join('\n'),
    'Each name works as an input: shadowbench compare drop-shadow',
  )
}

async function share(inputs: string[], options: ShareOptions, appFolder: string): Promise<void> {
  const { out = [], force = false } = options
  const unknown = out.find((path) => !['json', BUNDLE_EXTENSION].includes(extensionOf(path)))
  if (unknown !== undefined)
    throw new InputError(`--out ${unknown}: expected a name that ends in .json or .shadowbench`)
  const opened = await openInputs(inputs, appFolder, options.backdrop)
  const { name = opened.preset.name, description = opened.preset.description } = options
  const preset = parsePreset({ ...applySettings(opened.preset, options), name, description })
  // Builds the scene only to check it, so that an unknown frame or object fails now and not for the recipient.
  plannerOf({ ...opened, preset })
  checkOutputs(out, filesRead(inputs, preset, options), force)
  for (const path of out) {
    const content =
      extensionOf(path) === BUNDLE_EXTENSION
        ? await packPreset(preset, process.cwd())
        : presetText(rebased(preset, process.cwd(), dirname(resolve(path))))
    writeOutput(path, content)
  }
  const text = out.length > 0 ? null : within(inputs[0].slice(0, 80), () => shareText(preset))
  const findings = opened.findings.filter(({ code }) => /-(changed|missing)$/.test(code))
  if (options.json) return printJson({ text, files: out, findings })
  const notes = findings.map(({ message }) => message)
  if (text !== null && preset.inputs.length > 0)
    notes.push('The text holds no art. A .shadowbench file does: see --out.')
  for (const note of notes) process.stderr.write(`${printable(note)}\n`)
  print(text ?? out.map(printable).join('\n'))
}

export function addPresets(program: Command, host: PageHost): void {
  program
    .command('presets')
    .description('list the built-in presets, and what each teaches')
    .option('--json', 'print them as JSON')
    .action(listPresets)
  const command = program
    .command('share')
    .description('print the settings as a text for chat, or save them as a preset or with their art; needs no GPU')
    .argument('<input...>', 'whatever compare takes')
  withSettingOptions(command)
    .option('--backdrop <file>', 'a screenshot of the game to draw under the sprites')
    .option('--name <text>', "the preset's name")
    .option('--description <text>', 'what it is for')
    .option('--out <file>', 'write a preset (.json), or one file with the art too (.shadowbench); may repeat', repeated)
    .option('--json', 'print the text, the files and the findings as JSON')
    .option('--force', 'replace files that exist')
    .addHelpText('after', EXAMPLES)
    .action((inputs: string[], options: ShareOptions) => share(inputs, options, host.appFolder))
}
