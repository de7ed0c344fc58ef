/** The reference page, from the declarations that the program itself uses. */
import type { ParamInfo } from '../core/params/describe.ts'
import { describeParams } from '../core/preset/params.ts'
import { createProgram } from '../main/cli/program.ts'
import { browserHost } from '../main/hosts/browser.ts'

function valuesOf({ type, choices, min, above, max, unit, nullLabel }: ParamInfo): string {
  const range = `${above === undefined ? min : `over ${above}, up`} to ${max}${unit ? ` ${unit}` : ''}`
  const values = {
    number: range,
    pair: `two of ${range}`,
    triple: `three of ${range}`,
    table: 'entries by id',
    boolean: '`true`, `false`',
    choice: choices?.map((choice) => `\`${choice}\``).join(', '),
    color: '`#rrggbb`',
    text: 'text',
  }[type]
  return nullLabel ? `${values}; \`null\` is ${nullLabel}` : values!
}

function rowsOf(info: ParamInfo): string[] {
  const fallback = info.default === undefined ? '' : `\`${JSON.stringify(info.default)}\``
  return [
    `| \`${info.path}\` | ${fallback} | ${valuesOf(info)} | ${info.description} |`,
    ...(info.fields ?? []).flatMap((field) => rowsOf({ ...field, path: `${info.path}.<id>.${field.path}` })),
  ]
}

function table(whose: string, rows: string[]): string {
  const head = [
    `## Parameters of ${whose}`,
    '',
    '| Parameter | Default | Values | Meaning |',
    '| --- | --- | --- | --- |',
  ]
  return [...head, ...rows].join('\n')
}

/** A row that several kinds of scene share is given once. */
function parameterTables(): string[] {
  const [sprites, garden, model] = (['sprites', 'garden', 'model'] as const).map((scene) =>
    describeParams(scene).map((info) => rowsOf(info).join('\n')),
  )
  const meshes = garden.filter((row) => model.includes(row))
  const all = meshes.filter((row) => sprites.includes(row))
  const without = (rows: string[], shared: string[]): string[] => rows.filter((row) => !shared.includes(row))
  return [
    table('every scene', all),
    table('sprites', without(sprites, all)),
    table('every 3D scene', without(meshes, all)),
    table('the garden', without(garden, meshes)),
    table('a model', without(model, meshes)),
  ]
}

export function referencePage(): string {
  const commands = createProgram(browserHost(''), false).commands.map((command) => {
    command.configureHelp({ helpWidth: 110 })
    return `### ${command.name()}\n\n\`\`\`\n${command.helpInformation()}\`\`\``
  })
  const intro =
    '`npm run docs` writes this page from the program. [The command line](commands.md) explains how they fit together.'
  const blocks = ['# Reference', intro, '## Commands', ...commands, ...parameterTables()]
  return `${blocks.join('\n\n')}\n`
}
