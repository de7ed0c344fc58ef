/**
 * The tree of records that an FBX file is, in its binary and its text form. A record's children are read, and an array
 * is unpacked, only when asked for: animation is most of many files, and depth then needs no recursion.
 */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { constants, inflateSync } from 'node:zlib'
import { InputError } from '../../../../core/base/errors.ts'
import { checkCount } from '../limits.ts'
import { Scanner } from '../scanner.ts'

export type Numbers = Float64Array | Float32Array | Int32Array

export interface FbxArray {
  length: number
  read: () => Numbers
}

/** A 64-bit integer is a string, since ids use all of its digits. */
export type FbxValue = string | number | Buffer | FbxArray

export interface FbxRecord {
  name: string
  values: FbxValue[]
  children: () => FbxRecord[]
}

const SIGNATURE = 'Kaydara FBX Binary'
const VERSION_OFFSET = 23
const FIRST_RECORD_OFFSET = 27
/** From this version a record's three lengths have 64 bits. */
const WIDE_VERSION = 7500
/** FBX 2011. */
const OLDEST_VERSION = 7100
/** The limit on one record's values. Only an array in an older, unsupported version of FBX has more. */
const MAX_VALUES = 100_000
const SCALAR_BYTES: Record<string, number> = { B: 1, C: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 }
const ARRAY_TYPES = { d: Float64Array, f: Float32Array, i: Int32Array }

export function damaged(): InputError {
  return new InputError('the FBX data is cut off or damaged')
}

function checkVersion(version: number): void {
  if (version < OLDEST_VERSION) throw new InputError(`this is FBX ${version / 1000}; export it as FBX 2011 or later`)
}

/** Inflates into a single buffer, and no further than the length in the array's header. */
function inflated(stored: Buffer, byteLength: number): Buffer {
  const room = Math.max(constants.Z_MIN_CHUNK, byteLength + 1)
  try {
    return inflateSync(stored, { maxOutputLength: room, chunkSize: room })
  } catch {
    throw damaged()
  }
}

function binaryArray(type: string, length: number, isDeflated: boolean, stored: Buffer): FbxArray {
  const read = (): Numbers => {
    if (!Object.hasOwn(ARRAY_TYPES, type)) throw damaged()
    const Type = ARRAY_TYPES[type as keyof typeof ARRAY_TYPES]
    const byteLength = length * Type.BYTES_PER_ELEMENT
    const bytes = isDeflated ? inflated(stored, byteLength) : stored
    if (bytes.length !== byteLength) throw damaged()
    const isAligned = bytes.byteOffset % Type.BYTES_PER_ELEMENT === 0
    const { buffer, byteOffset } = isAligned ? bytes : new Uint8Array(bytes)
    return new Type(buffer as ArrayBuffer, byteOffset, length)
  }
  return { length, read }
}

function binaryScalar(type: string, bytes: Buffer, at: number): FbxValue {
  if (type === 'L') return String(bytes.readBigInt64LE(at))
  if (type === 'D') return bytes.readDoubleLE(at)
  return type === 'F' ? bytes.readFloatLE(at) : bytes.readIntLE(at, SCALAR_BYTES[type])
}

function binaryValues(bytes: Buffer, start: number, end: number): FbxValue[] {
  const values: FbxValue[] = []
  for (let at = start; at < end;) {
    const type = String.fromCharCode(bytes[at++])
    const isArray = 'bcdfil'.includes(type)
    const headerBytes = isArray ? 12 : type === 'S' || type === 'R' ? 4 : 0
    const from = at + headerBytes
    if (from > end) throw damaged()
    const to = from + (headerBytes > 0 ? bytes.readUInt32LE(from - 4) : SCALAR_BYTES[type])
    if (!(to <= end) || values.length > MAX_VALUES) throw damaged()
    if (isArray) values.push(binaryArray(type, bytes.readUInt32LE(at), bytes[at + 4] === 1, bytes.subarray(from, to)))
    else if (type === 'S') values.push(bytes.toString('utf8', from, to))
    else values.push(type === 'R' ? bytes.subarray(from, to) : binaryScalar(type, bytes, from))
    at = to
  }
  return values
}

/**
 * A record starts with its end offset, its value count, the byte length of its values, and its name. A record of zeros
 * ends a list.
 */
function binaryRecords(bytes: Buffer, fieldBytes: number, start: number, end: number): FbxRecord[] {
  const records: FbxRecord[] = []
  for (let at = start; at < end;) {
    const nameStart = at + 3 * fieldBytes + 1
    if (nameStart > end) throw damaged()
    const next = bytes.readUInt32LE(at)
    if (next === 0) break
    const valuesStart = nameStart + bytes[nameStart - 1]
    const valuesEnd = valuesStart + bytes.readUInt32LE(at + 2 * fieldBytes)
    if (valuesEnd > next || next > end) throw damaged()
    const length = records.push({
      name: bytes.toString('latin1', nameStart, valuesStart),
      values: binaryValues(bytes, valuesStart, valuesEnd),
      children: () => binaryRecords(bytes, fieldBytes, valuesEnd, next),
    })
    checkCount('records in one list', length, 'at least')
    at = next
  }
  return records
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

/** `*3 { a: 1,2,3 }` */
function textArray(text: string, length: number, start: number, end: number): FbxArray {
  if (!Number.isInteger(length) || length < 0 || length > end - start) throw damaged()
  const read = (): Numbers => {
    const scanner = new Scanner(text.slice(start, end), ',')
    const numbers = new Float64Array(length)
    scanner.at = scanner.text.indexOf(':') + 1
    for (let i = 0; i < length; i++) {
      scanner.skipSpace()
      if (scanner.at >= scanner.text.length) throw damaged()
      numbers[i] = scanner.number()
      scanner.skipSpace()
      scanner.skipSeparator()
    }
    return numbers
  }
  return { length, read }
}

/** `Name: value, value { children }`, with comments after a semicolon. */
function textRecords(text: string, start: number, end: number): FbxRecord[] {
  const records: FbxRecord[] = []
  const tokens = /;.*|"[^"]*"?|[{}]|[^\s,;"{}:]+:?/g
  tokens.lastIndex = start
  for (let match; (match = tokens.exec(text)) && match.index < end;) {
    const [[token], record] = [match, records.at(-1)]
    if (token[0] === ';') continue
    if (token[0] !== '"' && token.endsWith(':')) {
      const length = records.push({ name: token.slice(0, -1), values: [], children: () => [] })
      checkCount('records in one list', length, 'at least')
    } else if (!record || token === '}' || record.values.length > MAX_VALUES) throw damaged()
    else if (token === '{') {
      const [from, to, [first]] = [tokens.lastIndex, blockEnd(text, tokens.lastIndex), record.values]
      const isArray = typeof first === 'string' && /^\*\d+$/.test(first)
      if (isArray) record.values = [textArray(text, Number(first.slice(1)), from, to)]
      else record.children = () => textRecords(text, from, to)
      tokens.lastIndex = to + 1
    } else if (token[0] === '"') record.values.push(token.slice(1, -1).replaceAll('&quot;', '"'))
    else record.values.push(token)
  }
  return records
}

export function readRecords(bytes: Buffer): FbxRecord[] {
  if (bytes.toString('latin1', 0, SIGNATURE.length) === SIGNATURE) {
    if (bytes.length < FIRST_RECORD_OFFSET) throw damaged()
    const version = bytes.readUInt32LE(VERSION_OFFSET)
    checkVersion(version)
    return binaryRecords(bytes, version < WIDE_VERSION ? 4 : 8, FIRST_RECORD_OFFSET, bytes.length)
  }
  const text = legacyHookDecode(bytes)
  const version = /FBXVersion:\s*(\d{4})/.exec(text)?.[1]
  if (!version) throw new InputError('this is not FBX, or it is cut off: it has no FBX header')
  checkVersion(Number(version))
  return textRecords(text, 0, text.length)
}
