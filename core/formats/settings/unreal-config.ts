/** Unreal's layered ini files. Sections and keys ignore case. */
import { InputError } from '../../base/errors.ts'
import type { EngineFile } from './engine-file.ts'

export interface Entry {
  key: string
  value: string
  /** The file that sets it, or null for one of the engine's defaults. */
  file: string | null
}

/** The winning entry for each key, by the key in lower case. */
export type Entries = Map<string, Entry>

export interface ConfigSection {
  name: string
  /** The first of the user's files that has it. */
  file: string | null
  entries: Entries
  /** What a device profile's `CVars` lines set. */
  variables: Entries
}

/** By name in lower case, in the order of the user's files. */
export type Config = Map<string, ConfigSection>

/** A section while its layers are applied. Any key may be a list, whose lines are kept in order, by their value. */
interface PendingSection extends Pick<ConfigSection, 'name' | 'file'> {
  byKey: Map<string, Entries>
}

const COMMENT = /^(;|#|\/\/)/

/** The name in a line that opens a section, with single spaces. */
export function sectionNameOf(line: string): string | undefined {
  return /^\[([^\]]*)\]/.exec(line)?.[1].trim().replace(/\s+/g, ' ')
}

/** `key=value`, where the value may hold another `=`, be quoted, or be followed by a comment. */
function entryOf(text: string, file: string | null): Entry {
  const equals = text.includes('=') ? text.indexOf('=') : text.length
  const value = text.slice(equals + 1).trim()
  const bare = /^"([^"]*)"/.exec(value)?.[1] ?? value.split(/;|\s\/\//, 1)[0].trim()
  return { key: text.slice(0, equals).trim(), value: bare, file }
}

export function entriesOf(entries: Entry[]): Entries {
  return new Map(entries.map((entry) => [entry.key.toLowerCase(), entry]))
}

function edit({ byKey }: PendingSection, line: string, file: string | null): void {
  const operator = /^[-+.!]/.exec(line)?.[0] ?? ''
  const entry = entryOf(line.slice(operator.length), file)
  const [key, value] = [entry.key.toLowerCase(), entry.value.toLowerCase()]
  const list = byKey.get(key) ?? byKey.set(key, new Map()).get(key)!
  if (operator === '!') return list.clear()
  // A + adds nothing that is there already, so the line keeps its earlier place.
  if (operator !== '+') list.delete(value)
  if (operator !== '-') list.set(value, entry)
}

/** An ini file has no end marker, so an incomplete last line is the only sign of truncation. */
function isCutShort(lastLine: string): boolean {
  const { key, value } = entryOf(lastLine, null)
  if (lastLine === '' || COMMENT.test(lastLine) || /^[[!]/.test(lastLine)) return false
  return !lastLine.includes('=') || (/^\W?CVars$/i.test(key) && !/=./.test(value))
}

function applyLayer(sections: Map<string, PendingSection>, file: string | null, text: string): void {
  const lines = text.split(/\r\n?|\n/)
  if (isCutShort(lines[lines.length - 1].trim())) {
    throw new InputError(`${file}: line ${lines.length} has no value; the file may be cut off`)
  }
  let section: PendingSection | undefined
  lines.forEach((raw, index) => {
    const line = raw.trim()
    if (line.startsWith('[')) {
      const name = sectionNameOf(line)
      if (name === undefined) throw new InputError(`${file}: the section at line ${index + 1} has no closing ]`)
      const key = name.toLowerCase()
      section = sections.get(key)
      if (section?.file) return
      // A section of the engine's defaults takes its position and spelling from the first user file that has it.
      section = { name, file, byKey: section?.byKey ?? new Map() }
      sections.delete(key)
      sections.set(key, section)
    } else if (section && line !== '' && !COMMENT.test(line)) {
      edit(section, line, file)
    }
  })
}

function resolvedSection({ name, file, byKey }: PendingSection): ConfigSection {
  const variables = [...(byKey.get('cvars')?.values() ?? [])].map((line) => entryOf(line.value, line.file))
  const entries = [...byKey.values()].flatMap((list) => [...list.values()])
  return { name, file, entries: entriesOf(entries), variables: entriesOf(variables) }
}

/** `stock` is the engine's own layer. Each file overrides those before it. */
export function readConfig(stock: string, files: EngineFile[]): Config {
  const sections = new Map<string, PendingSection>()
  applyLayer(sections, null, stock)
  for (const { name, text } of files) applyLayer(sections, name, text)
  return new Map([...sections].map(([key, lists]) => [key, resolvedSection(lists)]))
}
