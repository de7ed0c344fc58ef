import type { ExportFiles } from '../../engines/shared/target.ts'

/**
 * A name from the user's files as Markdown inline code, with any character replaced that could end the code or its
 * table cell.
 */
export function quoted(name: string): string {
  return `\`${name.replace(/[`|\p{Cc}\p{Zl}\p{Zp}]/gu, '\uFFFD')}\``
}

function tableOf([head, ...rows]: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

export function readmeOf(title: string, { steps, tables = {}, notes }: ExportFiles): string {
  const blocks = [
    `# ${title}`,
    steps.map((step, index) => `${index + 1}. ${step}`).join('\n'),
    ...Object.entries(tables).flatMap(([heading, rows]) => (rows.length > 1 ? [`## ${heading}`, tableOf(rows)] : [])),
    ...(notes.length > 0 ? ['## Notes', notes.map((note) => `- ${note}`).join('\n')] : []),
  ]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}
