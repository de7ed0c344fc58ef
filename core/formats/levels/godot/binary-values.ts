/** The values of Godot's binary resources. All are little-endian. */
import { strFromU8 } from 'fflate'
import { InputError } from '../../../base/errors.ts'
import { checkGodotCount } from './limits.ts'
import type { Variant } from './variant.ts'

export function damaged(): never {
  throw new InputError('the file is damaged or cut off')
}

export class ByteReader {
  at = 0
  protected readonly view: DataView

  constructor(private readonly data: Uint8Array) {
    this.view = new DataView(data.buffer, data.byteOffset, data.length)
  }

  /** Returns where the skipped bytes start. */
  skip(length: number): number {
    if (length < 0 || this.at + length > this.data.length) damaged()
    this.at += length
    return this.at - length
  }

  bytes(length: number): Uint8Array {
    return this.data.subarray(this.skip(length), this.at)
  }

  uint32(): number {
    return this.view.getUint32(this.skip(4), true)
  }

  int64(): bigint {
    return this.view.getBigInt64(this.skip(8), true)
  }

  /** Its length counts a closing zero. */
  string(length = this.uint32()): string {
    return strFromU8(this.bytes(length).subarray(0, -1))
  }

  /** Every item takes four bytes or more, so a wrong count fails before anything is made for it. */
  list<Item>(item: () => Item, length = this.uint32()): Item[] {
    if (this.at + 4 * length > this.data.length) damaged()
    checkGodotCount('values', length, 'at least')
    return Array.from({ length }, item)
  }
}

/** Godot's number for each kind of value. */
const TAG = {
  nil: 1,
  bool: 2,
  int32: 3,
  real: 4,
  string: 5,
  color: 20,
  nodePath: 22,
  rid: 23,
  object: 24,
  dictionary: 26,
  array: 30,
  bytes: 31,
  int32s: 32,
  float32s: 33,
  strings: 34,
  colors: 36,
  int64: 40,
  double: 41,
  callable: 42,
  signal: 43,
  stringName: 44,
  int64s: 48,
  float64s: 49,
}

/** By tag, how many numbers make a vector, rectangle, plane, quaternion, box, basis, transform or projection. */
const REALS: Partial<Record<number, number>> = {
  10: 2,
  11: 4,
  12: 3,
  13: 4,
  14: 4,
  15: 6,
  16: 9,
  17: 12,
  18: 6,
  50: 4,
  52: 16,
}
/** The same for whole-numbered vectors and rectangles, and for each vector of a packed array. */
const INTEGERS: Partial<Record<number, number>> = { 45: 2, 46: 4, 47: 3, 51: 4 }
const PACKED_REALS: Partial<Record<number, number>> = { 37: 2, 35: 3, 53: 4 }

const TOP_BIT = 2 ** 31

export class BinaryValueReader extends ByteReader {
  /** The file's table of names. */
  names: string[] = []
  /** The file is from a build of Godot with double precision. */
  hasDoubles = false
  private values = 0

  constructor(
    bytes: Uint8Array,
    /** Reads the rest of a reference to a resource. */
    private readonly reference: () => Variant,
  ) {
    super(bytes)
  }

  name(): string {
    const id = this.uint32()
    return id >= TOP_BIT ? this.string(id - TOP_BIT) : (this.names.at(id) ?? damaged())
  }

  value(depth = 0): Variant {
    checkGodotCount('levels of nesting', depth, 'at least')
    checkGodotCount('values', ++this.values, 'at least')
    const tag = this.uint32()
    switch (tag) {
      case TAG.nil:
      case TAG.callable:
      case TAG.signal:
        return null
      case TAG.bool:
        return this.uint32() !== 0
      case TAG.int32:
      case TAG.rid:
        return this.uint32() | 0
      case TAG.int64:
        return Number(this.int64())
      case TAG.real:
        return this.real(this.hasDoubles)
      case TAG.double:
        return this.real(true)
      case TAG.color:
        return this.list(() => this.real(false), 4)
      case TAG.string:
      case TAG.stringName:
        return this.string()
      case TAG.nodePath:
        return this.nodePath()
      case TAG.object:
        return this.reference()
      case TAG.dictionary:
        return new Map(this.list(() => [this.value(depth + 1), this.value(depth + 1)], this.uint32() % TOP_BIT))
      case TAG.array:
        return this.list(() => this.value(depth + 1), this.uint32() % TOP_BIT)
      case TAG.strings:
        return this.list(() => this.string())
      case TAG.bytes: {
        const bytes = this.bytes(this.uint32())
        this.skip(-bytes.length & 3)
        return bytes
      }
      case TAG.int32s:
        return new Int32Array(this.packed(4))
      case TAG.int64s:
        return Float64Array.from(new BigInt64Array(this.packed(8)), Number)
      case TAG.float32s:
        return new Float32Array(this.packed(4))
      case TAG.float64s:
        return new Float64Array(this.packed(8))
      case TAG.colors:
        return new Float32Array(this.packed(16))
      default:
        return this.numbers(tag)
    }
  }

  private numbers(tag: number): Variant {
    if (REALS[tag]) return this.list(() => this.real(this.hasDoubles), REALS[tag])
    if (INTEGERS[tag]) return this.list(() => this.uint32() | 0, INTEGERS[tag])
    const size = PACKED_REALS[tag] ?? damaged()
    return new Float32Array(
      this.hasDoubles ? new Float64Array(this.packed(8 * size)) : new Float32Array(this.packed(4 * size)),
    )
  }

  /** A copy, since a typed array must be aligned. */
  private packed(itemBytes: number): ArrayBuffer {
    return new Uint8Array(this.bytes(this.uint32() * itemBytes)).buffer
  }

  /** A float is given as the text format would give it: 0.1, and not 0.10000000149. */
  private real(isDouble: boolean): number {
    if (isDouble) return this.view.getFloat64(this.skip(8), true)
    const value = this.view.getFloat32(this.skip(4), true)
    if (Number.isInteger(value)) return value
    const short = Number(value.toPrecision(7))
    return Math.fround(short) === value ? short : value
  }

  private nodePath(): string {
    const counts = this.uint32()
    const nodes = this.list(() => this.name(), counts & 0xffff)
    const properties = this.list(() => this.name(), (counts >>> 16) & 0x7fff)
    return [(counts >= TOP_BIT ? '/' : '') + nodes.join('/'), ...properties].join(':')
  }
}
