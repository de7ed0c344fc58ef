/** The sections of project.godot that bear on a frame, read with their line numbers and written in place. */
import { InputError } from '../../base/errors.ts'
import { SettingsEditor } from './editor.ts'
import { choiceOf } from './engine-file.ts'

/** The feature tags that apply to an Android phone, as each version of Godot spells them. */
const FEATURES = { godot3: ['mobile', 'Android'], godot4: ['mobile', 'android'] }

interface Statement {
  /** From 1. */
  line: number
  text: string
}

/** Strings, lists and dictionaries run over lines, and may hold what looks like a section or a key. */
function statementsOf(source: string): Statement[] {
  const statements: Statement[] = []
  let [line, depth, start, text] = [1, 0, 1, '']
  for (const [token, stringEnd] of `${source}\n`
    .replace(/\r\n?/g, '\n')
    .matchAll(/"(?:[^"\\]+|\\[^])*("|\\?$)|;.*|\n+|[^";\n()[\]{}]+|[^]/g)) {
    if (token[0] === '"' || token[0] === '\n') line += token.split('\n').length - 1
    if ('([{'.includes(token)) depth++
    if (')]}'.includes(token)) depth--
    if (token[0] === '"' && stringEnd !== '"') depth = Infinity
    if (token[0] === '\n' && depth === 0) {
      if (text.trim() !== '') statements.push({ line: start, text: text.trim() })
      start = line
      text = ''
    } else if (token[0] !== ';') text += token
  }
  if (depth !== 0) throw new InputError(`the value at line ${start} never ends; the file may be cut off`)
  return statements
}

export interface GodotSection {
  engine: keyof typeof FEATURES
  /** The section's keys, in the file's order. */
  values: Map<string, string>
  /** The line of each key, from 0. The empty key gives the line of the section's heading. */
  lines: Map<string, number>
}

export interface GodotProject {
  version: string
  rendering: GodotSection
  display: GodotSection
}

export function readProjectFile(source: string): GodotProject {
  const sections = new Map(['rendering', 'display'].map((name) => [name, { values: new Map(), lines: new Map() }]))
  let [section, version] = ['', undefined as string | undefined]
  for (const { line, text } of statementsOf(source)) {
    const equals = text.indexOf('=')
    const isHeading = text.startsWith('[') && text.endsWith(']')
    if (!isHeading && (equals < 1 || equals === text.length - 1)) {
      throw new InputError(`line ${line} is "${text.slice(0, 80)}"; expected key=value or [section]`)
    }
    const [key, value] = isHeading ? ['', ''] : [text.slice(0, equals).trim(), text.slice(equals + 1).trim()]
    if (isHeading) section = text.slice(1, -1).trim()
    if (section === '' && key === 'config_version') version = value
    sections.get(section)?.lines.set(key, line - 1)
    if (!isHeading) sections.get(section)?.values.set(key, value)
  }
  const engine = choiceOf('config_version', version, { 3: 'godot3', 4: 'godot3', 5: 'godot4' })
  const [rendering, display] = [...sections.values()].map((each) => ({ engine, ...each }))
  return { version: version!, rendering, display }
}

/** Those of a key's overrides that are in the file and apply to an Android phone, in the file's order. */
export function overridesOf({ engine, values, lines }: GodotSection, key: string): string[] {
  const names = FEATURES[engine].map((feature) => `${key}.${feature}`).filter((name) => values.has(name))
  return names.sort((a, b) => lines.get(a)! - lines.get(b)!)
}

/** Sets a key's `.mobile` override. Which override wins differs by version and by their order, so all get the value. */
export function writeMobileOverride(editor: SettingsEditor, rendering: GodotSection, key: string, value: string): void {
  const { lines } = rendering
  for (const name of overridesOf(rendering, key.replace(/\.mobile$/, ''))) {
    editor.replace([lines.get(name)!, lines.get(name)!], /(?=[^\s;])(?<==\s*)[^\s;]+/, value)
  }
  if (lines.has(key)) return
  if (!lines.has('')) {
    lines.set('', editor.lines.length - 1)
    editor.addAfter(lines.get('')!, '[rendering]')
  }
  const heading = lines.get('')!
  // Godot leaves a blank line under a heading.
  editor.addAfter(editor.lines[heading + 1]?.trim() === '' ? heading + 1 : heading, `${key}=${value}`)
}
