/** The text form of FBX: `Name: value, value { children }`, with comments after a semicolon. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { InputError } from '../../../../core/base/errors.ts'
import { checkBytes } from '../../files.ts'
import { checkCount, MAX_TEXT_BYTES } from '../limits.ts'
import { Scanner } from '../scanner.ts'
import {
  checkVersion,
  damaged,
  type FbxArray,
  type FbxFile,
  type FbxRecord,
  type FbxValue,
  type Numbers,
} from './records.ts'

const COMMENTS = /;.*/g
const VALUES = /;.*|"[^"]*"?|[^\s,;"]+/g

function numbersIn(text: string, length: number): Numbers {
  const scanner = new Scanner(text, ',')
  const numbers = new Float64Array(length)
  for (let i = 0; i < length; i++) {
    scanner.skipSpace()
    if (scanner.skipSeparator()) scanner.skipSpace()
    if (scanner.at >= text.length) throw damaged()
    numbers[i] = scanner.number()
  }
  return numbers
}

class TextRecord implements FbxRecord {
  /** What stands between its colon and its block, or the next record. */
  head = ''
  block = ''

  constructor(readonly name: string) {}

  values(): FbxValue[] {
    const values: FbxValue[] = []
    VALUES.lastIndex = 0
    for (let token; (token = VALUES.exec(this.head)?.[0]);) {
      if (token[0] === ';') continue
      const value = token[0] === '"' ? token.slice(1, -1).replaceAll('&quot;', '"') : token
      checkCount('values in one record', values.push(value), 'at least')
    }
    return values
  }

  /** `*3 { a: 1,2,3 }`, or just `1,2,3`. */
  array(): FbxArray {
    const stated = /^\s*\*(\d+)/.exec(this.head)?.[1]
    const written = (stated === undefined ? this.head : this.block).replace(COMMENTS, '')
    const text = written.slice(written.indexOf(':') + 1)
    let length = Number(stated ?? 0)
    if (stated === undefined) for (const words = /[^\s,]+/g; words.test(text);) length++
    if (length > text.length) throw damaged()
    return { length, read: () => numbersIn(text, length) }
  }

  children(): FbxRecord[] {
    return recordsIn(this.block)
  }
}

/** The index of the brace that closes a block. */
function blockEnd(text: string, start: number): number {
  const marks = /[{}]|"[^"]*"?|;.*/g
  marks.lastIndex = start
  for (let depth = 1, mark; (mark = marks.exec(text));) {
    if (mark[0] === '{') depth++
    else if (mark[0] === '}' && --depth === 0) return mark.index
  }
  throw damaged()
}

function recordsIn(text: string): FbxRecord[] {
  const records: TextRecord[] = []
  const marks = /[{}:]|"[^"]*"?|;.*/g
  let [open, from]: [TextRecord | undefined, number] = [undefined, 0]
  for (let mark; (mark = marks.exec(text));) {
    if (mark[0] === ':') {
      let start = mark.index
      while (start > from && /[^\s,"]/.test(text[start - 1])) start--
      if (open) open.head = text.slice(from, start)
      open = new TextRecord(text.slice(start, mark.index))
      checkCount('records in one list', records.push(open), 'at least')
      from = mark.index + 1
    } else if (mark[0] === '{' && open) {
      const end = blockEnd(text, mark.index + 1)
      open.head = text.slice(from, mark.index)
      open.block = text.slice(mark.index + 1, end)
      open = undefined
      from = marks.lastIndex = end + 1
    } else if (mark[0] === '{' || mark[0] === '}') throw damaged()
  }
  if (open) open.head = text.slice(from)
  return records
}

export function readText(bytes: Buffer): FbxFile {
  checkBytes(bytes.length, MAX_TEXT_BYTES)
  const text = legacyHookDecode(bytes)
  const version = /FBXVersion:\s*(\d{4})/.exec(text)?.[1]
  if (!version) throw new InputError('this is not FBX, or it is cut off: it has no FBX header')
  checkVersion(Number(version))
  return { version: Number(version), records: recordsIn(text) }
}
