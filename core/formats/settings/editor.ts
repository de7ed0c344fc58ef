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

/**
 * Converts losslessly between bytes and a string with one character for each code unit. Keys and values are ASCII, so
 * they can be edited in that string without decoding the file.
 */
interface CodeUnits {
  textOf(bytes: Uint8Array): string
  bytesOf(text: string): Uint8Array
}

const SINGLE_BYTE: CodeUnits = {
  textOf: (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''),
  bytesOf: (text) => new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)),
}

/** `high` is the index of a code unit's high byte: 0 for big-endian, and 1 for little-endian. */
function utf16(high: 0 | 1): CodeUnits {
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

export class SettingsEditor {
  readonly source: SettingsSource
  /** Decoded, as they were read. Every edit goes by these lines' numbers, from 0. */
  readonly lines: string[]
  private readonly units: CodeUnits
  private readonly edits: ((lines: string[]) => void)[] = []

  constructor(source: SettingsSource) {
    const byteOrderMark = (source.bytes[0] << 8) | source.bytes[1]
    this.source = source
    this.lines = linesIn(source.text)
    this.units = byteOrderMark === 0xfffe ? utf16(1) : byteOrderMark === 0xfeff ? utf16(0) : SINGLE_BYTE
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
    return this.units === SINGLE_BYTE
  }

  diff(): Uint8Array {
    const { name, text, bytes } = this.source
    const before = this.isPatchable ? SINGLE_BYTE.textOf(bytes) : utf8Units(text)
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY }
    const patch = createTwoFilesPatch(`a/${name}`, `b/${name}`, before, this.applied(before), '', '', options)
    // The file names in the header are the only text that is not yet encoded as one character for each byte.
    return SINGLE_BYTE.bytesOf(patch.replace(/^.*\n.*\n/, utf8Units))
  }
}
