/** `npm run imports` holds every import of the core and the window, types included, against the rules for folders. */
import { readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { parseSync, Visitor } from 'vite'
import { ROOT } from './bundle.ts'
import { importFaults, type Import } from './import-rules.ts'

function importsOf(from: string): Import[] {
  const specifiers: unknown[] = []
  const add = ({ source }: { source: object | null }): void => {
    if (source && 'value' in source) specifiers.push(source.value)
  }
  new Visitor({
    ImportDeclaration: add,
    ImportExpression: add,
    ExportNamedDeclaration: add,
    ExportAllDeclaration: add,
    TSImportType: add,
  }).visit(parseSync(from, readFileSync(join(ROOT, from), 'utf8')).program)
  return specifiers
    .map(String)
    .filter((specifier) => specifier.startsWith('.'))
    .map((specifier) => ({ from, to: posix.join(posix.dirname(from), specifier) }))
}

const files = ['core', 'renderer/ui']
  .flatMap((area) =>
    readdirSync(join(ROOT, area), { recursive: true, encoding: 'utf8' }).map((path) => join(area, path)),
  )
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\.tsx?$/.test(path))

const faults = importFaults(files.flatMap(importsOf))
for (const fault of faults) console.error(fault)
process.exitCode = faults.length > 0 ? 1 : 0
