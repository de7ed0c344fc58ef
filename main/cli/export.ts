import { Option, type Command } from 'commander'
import { TARGET_IDS, TARGETS, type TargetId } from '../../core/engines/targets.ts'
import { exportProject, exportsSettings } from '../../core/features/export/export.ts'
import { tiersOf } from '../../core/run/cases.ts'
import { plannerOf } from '../../core/run/frame-planner.ts'
import { checkFolder, writeFiles } from '../disk/write.ts'
import type { PageHost } from '../hosts/host.ts'
import { settingsSources } from '../import/settings/sources.ts'
import { openInputs } from './read.ts'
import { applySettings, assignment, filesRead, type SettingOptions } from './settings.ts'
import { findingsBlock, paragraph, print, printable, printJson } from './terminal.ts'

interface ExportOptions extends Pick<SettingOptions, 'set'> {
  target: TargetId
  out: string
  technique?: string
  tier?: string
  force?: boolean
  json?: boolean
}

const EXAMPLES = `
The technique is the preset's, if it names one. Otherwise it is one-pass for sprites, baked for the garden, and
real-time for a model or wherever an engine's settings are opened.

Examples:
  shadowbench export atlas.json --target unity-urp --out shadow --set shadow.softness=6
  shadowbench export tuned.json --target godot4 --out shadow
  shadowbench export MyGame --tier Medium --target unity-builtin --out patch --set quality.cascades=1`

export function addExport(program: Command, host: PageHost): void {
  program
    .command('export')
    .description("write a technique's shader, script or settings patch for an engine; needs no GPU")
    .argument('<input...>', 'whatever compare takes')
    .addOption(new Option('--target <engine>', 'what to write for').choices(TARGET_IDS).makeOptionMandatory())
    .requiredOption('--out <folder>', 'where to write')
    .option('--technique <id>', 'the technique to export')
    .option('--tier <name>', "the quality tier to patch (default: Android's)")
    .option('--set <path=value>', 'change a parameter to a JSON value or a bare string; may repeat', assignment)
    .option('--force', 'replace files that exist, but never an input')
    .option('--json', 'print the files and notes as JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (inputs: string[], { target, out, set, force = false, json, ...chosen }: ExportOptions) => {
      checkFolder(out)
      const opened = await openInputs(inputs, host.appFolder)
      const preset = applySettings(opened.preset, { set, tier: chosen.tier === undefined ? undefined : [chosen.tier] })
      // Builds the scene only to check it, so that no export is made for an object or a light that is not there.
      plannerOf({ ...opened, preset })
      const settings = await settingsSources(preset, process.cwd())
      const { technique, isDefault, notes, ...made } = exportProject(
        { ...opened, preset, settings },
        target,
        chosen.technique,
      )
      const files = writeFiles(out, made.files, filesRead(inputs, preset), force)
      const tier = exportsSettings(preset.scene, technique) ? tiersOf(preset).at(0)?.name : undefined
      if (json) return printJson({ target, technique, tier, files, notes, findings: opened.findings })
      const what = `${technique}${isDefault ? ' (the default; --technique picks another)' : ''}`
      print(
        paragraph(`Exported ${what} for ${TARGETS[target].title}${tier === undefined ? '' : `, in the tier ${tier}`}.`),
        files.map((path) => `  ${printable(path)}`).join('\n'),
        notes.map((note) => paragraph(note, '- ')).join('\n'),
        findingsBlock(opened.findings.filter(({ severity }) => severity === 'warning')),
      )
    })
}
