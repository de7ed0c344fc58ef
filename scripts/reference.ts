/** The reference page, from the declarations that the program itself uses. */
import { describeParams, type ParamInfo } from '../core/preset/params.ts'
import type { SceneName } from '../core/scene/kinds.ts'
import { createProgram } from '../main/cli/program.ts'
import { browserHost } from '../main/hosts/browser.ts'

function valuesOf({ type, choices, min, max, unit, nullLabel }: ParamInfo): string {
  const range = `${min} to ${max}${unit ? ` ${unit}` : ''}`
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

function table(heading: string, params: ParamInfo[]): string {
  const rows = params.map(
    (info) => `| \`${info.path}\` | \`${JSON.stringify(info.default)}\` | ${valuesOf(info)} | ${info.description} |`,
  )
  return [`## ${heading}`, '', '| Parameter | Default | Values | Meaning |', '| --- | --- | --- | --- |', ...rows].join(
    '\n',
  )
}

export function referencePage(): string {
  const scenes: [SceneName, string][] = [
    ['sprites', 'Parameters of sprites'],
    ['garden', 'Parameters of the garden'],
  ]
  const commands = createProgram(browserHost(''), false).commands.map((command) => {
    command.configureHelp({ helpWidth: 110 })
    return `### ${command.name()}\n\n\`\`\`\n${command.helpInformation()}\`\`\``
  })
  const intro =
    '`npm run docs` writes this page from the program. [Commands and files](commands.md) explains how they fit together.'
  const blocks = [
    '# Reference',
    intro,
    '## Commands',
    ...commands,
    ...scenes.map(([scene, heading]) => table(heading, describeParams(scene))),
  ]
  return `${blocks.join('\n\n')}\n`
}
