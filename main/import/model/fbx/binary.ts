/** The binary form of FBX, in either byte order. */
import { constants, inflateSync } from 'node:zlib'
import { checkCount } from '../limits.ts'
import {
  checkVersion,
  damaged,
  type FbxArray,
  type FbxFile,
  type FbxRecord,
  type FbxValue,
  type Numbers,
} from './records.ts'

interface BinaryFile {
  bytes: Buffer
  view: DataView
  isLittleEndian: boolean
  /** The size of each of the three lengths that start a record. */
  fieldBytes: 4 | 8
}

const SIGNATURE = 'Kaydara FBX Binary'
const [BYTE_ORDER_OFFSET, VERSION_OFFSET, FIRST_RECORD_OFFSET] = [22, 23, 27]
/** From this version a record's three lengths have 64 bits. */
const WIDE_VERSION = 7500
const SCALAR_BYTES: Record<string, number> = { B: 1, C: 1, Z: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 }
const ARRAY_TYPES = { d: Float64Array, f: Float32Array, i: Int32Array, l: BigInt64Array, b: Uint8Array, c: Uint8Array }
/** An array's length, its encoding and its stored size. */
const ARRAY_HEADER_BYTES = 12

/** Inflates into a single buffer, and no further than the length in the array's header. */
function inflated(stored: Buffer, byteLength: number): Buffer {
  const room = Math.max(constants.Z_MIN_CHUNK, byteLength + 1)
  try {
    return inflateSync(stored, { maxOutputLength: room, chunkSize: room })
  } catch {
    throw damaged()
  }
}

function packedArray({ bytes, view, isLittleEndian }: BinaryFile, type: string, at: number, end: number): FbxArray {
  const Type = ARRAY_TYPES[type as keyof typeof ARRAY_TYPES]
  const [length, encoding] = [at, at + 4].map((offset) => view.getUint32(offset, isLittleEndian))
  const read = (): Numbers => {
    const [size, stored] = [Type.BYTES_PER_ELEMENT, bytes.subarray(at + ARRAY_HEADER_BYTES, end)]
    let data = encoding === 1 ? inflated(stored, length * size) : stored
    if (data.length !== length * size) throw damaged()
    if (!isLittleEndian || data.byteOffset % size !== 0) data = Buffer.from(new Uint8Array(data).buffer)
    if (!isLittleEndian && size > 1) data[size === 8 ? 'swap64' : 'swap32']()
    const numbers = new Type(data.buffer as ArrayBuffer, data.byteOffset, length)
    const isRare = numbers instanceof BigInt64Array || numbers instanceof Uint8Array
    return isRare ? Float64Array.from<bigint | number>(numbers, Number) : numbers
  }
  return { length, read }
}

function valueOf({ bytes, view, isLittleEndian }: BinaryFile, type: string, at: number, end: number): FbxValue {
  if (type === 'S') return bytes.toString('utf8', at + 4, end)
  if (type === 'D') return view.getFloat64(at, isLittleEndian)
  if (type === 'I') return view.getInt32(at, isLittleEndian)
  if (type === 'L') return String(view.getBigInt64(at, isLittleEndian))
  if (type === 'F') return view.getFloat32(at, isLittleEndian)
  if (type === 'Y') return view.getInt16(at, isLittleEndian)
  return SCALAR_BYTES[type] === 1 ? bytes[at] : bytes.subarray(at + 4, end)
}

class BinaryRecord implements FbxRecord {
  constructor(
    readonly name: string,
    private readonly file: BinaryFile,
    private readonly valuesStart: number,
    private readonly valuesEnd: number,
    private readonly end: number,
  ) {}

  values(): FbxValue[] {
    const values: FbxValue[] = []
    this.eachValue((type, at, end) => {
      checkCount('values in one record', values.push(valueOf(this.file, type, at, end)), 'at least')
    })
    return values
  }

  array(): FbxArray {
    let [length, packed]: [number, FbxArray?] = [0]
    this.eachValue((type, at, end) => {
      if (length++ === 0 && type in ARRAY_TYPES) packed = packedArray(this.file, type, at, end)
    })
    const read = (): Numbers => {
      const numbers = new Float64Array(length)
      let i = 0
      this.eachValue((type, at, end) => (numbers[i++] = Number(valueOf(this.file, type, at, end))))
      return numbers
    }
    return packed ?? { length, read }
  }

  children(): FbxRecord[] {
    return recordsIn(this.file, this.valuesEnd, this.end)
  }

  /** A value is a letter for its type, then its bytes. Those of a string or an array start with its lengths. */
  private eachValue(visit: (type: string, at: number, end: number) => void): void {
    const { bytes, view, isLittleEndian } = this.file
    for (let at = this.valuesStart; at < this.valuesEnd;) {
      const type = String.fromCharCode(bytes[at++])
      const from = at + (type === 'S' || type === 'R' ? 4 : type in ARRAY_TYPES ? ARRAY_HEADER_BYTES : 0)
      if (from > this.valuesEnd) throw damaged()
      const end = from + (from > at ? view.getUint32(from - 4, isLittleEndian) : SCALAR_BYTES[type])
      if (!(end <= this.valuesEnd)) throw damaged()
      visit(type, at, end)
      at = end
    }
  }
}

/**
 * A record starts with its end offset, its value count, the byte length of its values, and its name. A record of zeros
 * ends a list.
 */
function recordsIn(file: BinaryFile, start: number, end: number): FbxRecord[] {
  const { bytes, view, isLittleEndian, fieldBytes } = file
  const lowBits = isLittleEndian ? 0 : fieldBytes - 4
  const records: FbxRecord[] = []
  for (let at = start; at < end;) {
    const nameStart = at + 3 * fieldBytes + 1
    if (nameStart > end) throw damaged()
    const next = view.getUint32(at + lowBits, isLittleEndian)
    if (next === 0) break
    const valuesStart = nameStart + bytes[nameStart - 1]
    const valuesEnd = valuesStart + view.getUint32(at + 2 * fieldBytes + lowBits, isLittleEndian)
    if (valuesEnd > next || next > end) throw damaged()
    const record = new BinaryRecord(
      bytes.toString('latin1', nameStart, valuesStart),
      file,
      valuesStart,
      valuesEnd,
      next,
    )
    checkCount('records in one list', records.push(record), 'at least')
    at = next
  }
  return records
}

/** Undefined for a file in the text form. */
export function readBinary(bytes: Buffer): FbxFile | undefined {
  if (bytes.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE) return undefined
  if (bytes.length < FIRST_RECORD_OFFSET) throw damaged()
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const isLittleEndian = bytes[BYTE_ORDER_OFFSET] === 0
  const version = view.getUint32(VERSION_OFFSET, isLittleEndian)
  checkVersion(version)
  const file: BinaryFile = { bytes, view, isLittleEndian, fieldBytes: version < WIDE_VERSION ? 4 : 8 }
  return { version, records: recordsIn(file, FIRST_RECORD_OFFSET, bytes.length) }
}
