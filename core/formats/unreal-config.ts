/** Unreal's layered ini files. Sections and keys ignore case. */
import type { EngineFile } from './engine-file.ts'
import { InputError } from '../errors.ts'

export interface Entry {
  key: string
  value: string
  /** Null for what the engine ships with. */
  file: string | null
}

export interface ConfigSection {
  name: string
  /** The first of the user's files that has it. */
  file: string | null
  /** In order, after every layer's edits. Of several with one key, the last counts. */
  entries: Entry[]
}

/** By name in lower case. */
export type Config = Map<string, ConfigSection>

function same(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase()
}

/** `key=value`, where the value may hold another `=`, be quoted, or be followed by a comment. */
export function splitEntry(text: string, file: string | null): Entry {
  const [key, ...rest] = text.split('=')
  const value = rest.join('=').trim()
  return { key: key.trim(), value: /^"([^"]*)"/.exec(value)?.[1] ?? value.split(/;|\s\/\//)[0].trim(), file }
}

function edit(section: ConfigSection, line: string, file: string | null): void {
  const operator = /^[-+.!]/.exec(line)?.[0] ?? ''
  const entry = splitEntry(line.slice(operator.length), file)
  // Only CVars is a list that is read here, and others can run to thousands of lines.
  if (operator !== '' && !same(entry.key, 'CVars') && !/^(r|sg)\./i.test(entry.key)) return
  const matches = ({ key, value }: Entry): boolean =>
    same(key, entry.key) && (operator === '!' || same(value, entry.value))
  if (operator === '!' || operator === '-') {
    section.entries = section.entries.filter((other) => !matches(other))
    return
  }
  // A + adds nothing that is there already, so the line keeps its earlier place.
  const index = operator === '+' ? section.entries.findIndex(matches) : -1
  section.entries[index < 0 ? section.entries.length : index] = entry
}

/** `stock` is the engine's own layer. Each file overrides those before it. */
export function readConfig(stock: string, files: EngineFile[]): Config {
  const config: Config = new Map()
  for (const { name: file, text } of [{ name: null, text: stock }, ...files]) {
    let section: ConfigSection | undefined
    for (const [index, raw] of text.split(/\r\n?|\n/).entries()) {
      const line = raw.trim()
      if (line.startsWith('[')) {
        const name = /^\[([^\]]*)\]/.exec(line)?.[1].trim()
        if (name === undefined) throw new InputError(`${file}: the section at line ${index + 1} has no closing ]`)
        const key = name.toLowerCase().replace(/\s+/g, ' ')
        section = config.get(key) ?? { name, file, entries: [] }
        // Sections are listed in the order of the user's files, and under the user's spelling.
        if (section.file === null) config.delete(key)
        config.set(key, (section = section.file === null ? { ...section, name, file } : section))
      } else if (section && line !== '' && !/^(;|#|\/\/)/.test(line)) {
        edit(section, line, file)
      }
    }
  }
  return config
}

export function lastOf(entries: Entry[], key: string): Entry | undefined {
  return entries.filter((entry) => same(entry.key, key)).at(-1)
}
