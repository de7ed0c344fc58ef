/** Changes values in a settings file, and no other byte: its encoding, line endings and even faulty text stay. */
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff'
import type { EngineFile } from './engine-file.ts'

export interface SettingsSource extends EngineFile {
  bytes: Uint8Array
}

const ENDING = /\r\n?|\n/

function linesIn(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/)
}

/** One character for each code unit. Keys and values are ASCII, which reads the same that way. */
interface Units {
  textOf(bytes: Uint8Array): string
  bytesOf(text: string): Uint8Array
}

const NARROW: Units = {
  textOf: (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''),
  bytesOf: (text) => new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)),
}

/** `high` is the place of a unit's high byte. */
function wide(high: 0 | 1): Units {
  return {
    textOf: (bytes) =>
      Array.from({ length: bytes.length >> 1 }, (_, at) =>
        String.fromCharCode((bytes[2 * at + high] << 8) | bytes[2 * at + 1 - high]),
      ).join(''),
    bytesOf: (text) =>
      new Uint8Array(2 * text.length).map((_, at) => text.charCodeAt(at >> 1) >> (at % 2 === high ? 8 : 0)),
  }
}

function utf8Units(text: string): string {
  return encodeURIComponent(text).replace(/%(..)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
}

export class Editor {
  readonly source: SettingsSource
  /** Decoded, as they were read. Every edit goes by these lines' numbers, from 0. */
  readonly lines: string[]
  private readonly units: Units
  private readonly edits: ((lines: string[]) => void)[] = []

  constructor(source: SettingsSource) {
    const mark = (source.bytes[0] << 8) | source.bytes[1]
    this.source = source
    this.lines = linesIn(source.text)
    this.units = mark === 0xfffe ? wide(1) : mark === 0xfeff ? wide(0) : NARROW
  }

  /** Replaces the first match of `old` in a run of lines. */
  replace([first, last]: [number, number], old: RegExp, value: string): void {
    this.edits.push((lines) => {
      lines[first] = lines
        .slice(first, last + 1)
        .join('')
        .replace(old, () => value)
      lines.fill('', first + 1, last + 1)
    })
  }

  addAfter(line: number, text: string): void {
    const ending = ENDING.exec(this.source.text)?.[0] ?? '\n'
    this.edits.push((lines) => {
      lines[line] += /[\r\n]$/.test(lines[line]) ? text + ending : ending + text
    })
  }

  private applied(text: string): string {
    const lines = linesIn(text)
    for (const edit of this.edits) edit(lines)
    return lines.join('')
  }

  edited(): SettingsSource {
    const { name, text, bytes } = this.source
    return { name, text: this.applied(text), bytes: this.units.bytesOf(this.applied(this.units.textOf(bytes))) }
  }

  /** Patch programs work on bytes, so the diff of a UTF-16 file is only for reading. */
  get isPatchable(): boolean {
    return this.units === NARROW
  }

  diff(): Uint8Array {
    const { name, text, bytes } = this.source
    const before = this.isPatchable ? NARROW.textOf(bytes) : utf8Units(text)
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY }
    const patch = createTwoFilesPatch(`a/${name}`, `b/${name}`, before, this.applied(before), '', '', options)
    // The header's names are the only characters that are not yet bytes.
    return NARROW.bytesOf(patch.replace(/^.*\n.*\n/, utf8Units))
  }
}
