/** The values of Godot's text formats, as Godot 3 and 4 write them. */
import { fromBase64 } from '@exodus/bytes/base64.js'
import { checkGodotCount } from './limits.ts'
import { TextScanner } from './text-scanner.ts'
import { Resource, type Variant } from './variant.ts'

/** Gives the resource that `ExtResource(id)` or `SubResource(id)` stands for, or undefined if there is none. */
export type LookUp = (kind: 'ExtResource' | 'SubResource', id: string) => Variant | undefined

type Packed = Uint8Array | Int32Array | Float32Array | Float64Array
type PackedType = new (length: number) => Packed

const PACKED_TYPES = new Map<string, PackedType>(
  Object.entries({
    Byte: Uint8Array,
    Int: Int32Array,
    Int32: Int32Array,
    Int64: Float64Array,
    Real: Float32Array,
    Float32: Float32Array,
    Float64: Float64Array,
    Vector2: Float32Array,
    Vector3: Float32Array,
    Vector4: Float32Array,
    Color: Float32Array,
  }).flatMap(([name, type]) => ['Packed', 'Pool'].map((prefix) => [`${prefix}${name}Array`, type] as const)),
)

const CONSTANTS = new Map<string, Variant>(
  Object.entries({ true: true, false: false, null: null, nil: null, inf: Infinity, inf_neg: -Infinity, nan: NaN }),
)

/** How many numbers each of these holds. */
const SIZES = new Map(
  Object.entries({
    Vector2: 2,
    Vector2i: 2,
    Vector3: 3,
    Vector3i: 3,
    Vector4: 4,
    Rect2: 4,
    Rect2i: 4,
    Color: 4,
    Quaternion: 4,
    AABB: 6,
    Transform2D: 6,
    Basis: 9,
    Transform3D: 12,
  }),
)

export class ValueReader extends TextScanner {
  private values = 0

  constructor(
    text: string,
    private readonly lookUp: LookUp = () => null,
  ) {
    super(text)
  }

  value(depth = 0): Variant {
    checkGodotCount('levels of nesting', depth, 'at least')
    checkGodotCount('values', ++this.values, 'at least')
    const char = this.peek()
    if (char === '"') return this.string()
    if (char === '-' || char === '.' || (char >= '0' && char <= '9')) return this.number()
    if (this.takes('&') || this.takes('^') || this.takes('@')) return this.string()
    if (this.takes('[')) return this.list(']', () => this.value(depth + 1))
    if (this.takes('{')) return new Map(this.list('}', () => this.pair(depth + 1)))
    const word = this.word('a value')
    return CONSTANTS.has(word) ? CONSTANTS.get(word)! : this.constructed(word, depth + 1)
  }

  private pair(depth: number): [Variant, Variant] {
    const key = this.value(depth)
    this.expect(':')
    return [key, this.value(depth)]
  }

  /** Godot leaves a comma after the last property of an `Object`. */
  private list<Item>(end: string, item: () => Item): Item[] {
    const items: Item[] = []
    while (!this.takes(end)) {
      items.push(item())
      if (!this.takes(',') && this.peek() !== end) this.expected(`a comma or ${end}`)
    }
    return items
  }

  private constructed(type: string, depth: number): Variant {
    const start = this.at
    // The element types of `Array[int]([…])` and `Dictionary[String, ExtResource("1")]({…})` change no value.
    const isTyped = (type === 'Array' || type === 'Dictionary') && this.takes('[')
    if (isTyped) this.list(']', () => this.word('a type') && this.takes('(') && this.list(')', () => this.value(depth)))
    this.expect('(')
    const size = SIZES.get(type)
    if (size) {
      const numbers = this.list(')', () => this.number())
      return numbers.length === size ? numbers : this.fail(`${type} has ${numbers.length} numbers; expected ${size}`)
    }
    const packed = PACKED_TYPES.get(type)
    if (packed) return packed === Uint8Array && this.peek() === '"' ? this.base64() : this.packed(packed)
    if (type === 'Object') return this.object(depth)
    const items = this.list(')', () => this.value(depth))
    if (type !== 'ExtResource' && type !== 'SubResource')
      return isTyped || type === 'NodePath' ? (items[0] ?? null) : items
    const id = idOf(items[0]) ?? this.fail(`${type} has no id`, start)
    const resource = this.lookUp(type, id)
    return resource === undefined ? this.fail(`${type}("${id}") is used but not defined`, start) : resource
  }

  private object(depth: number): Resource {
    const type = this.word('a class')
    this.takes(',')
    const pairs = this.list(')', () => this.pair(depth))
    return new Resource(type, new Map(pairs.filter((pair): pair is [string, Variant] => typeof pair[0] === 'string')))
  }

  private base64(): Uint8Array {
    const start = this.at
    const digits = this.string()
    this.expect(')')
    try {
      return fromBase64(digits)
    } catch {
      this.fail('a PackedByteArray is not valid base64', start)
    }
  }

  /** The commas are counted first, so that millions of numbers go straight into an array of their size. */
  private packed(Type: PackedType): Packed {
    if (this.takes(')')) return new Type(0)
    const end = this.text.indexOf(')', this.at)
    if (end < 0) this.fail('an array never ends; the file may be cut off')
    let length = 1
    for (let at = this.at; at < end; at++) if (this.text[at] === ',') length++
    const numbers = new Type(length)
    for (let index = 0; index < length; index++) {
      numbers[index] = this.number()
      this.expect(index < length - 1 ? ',' : ')')
    }
    return numbers
  }
}

/** An id is a string in Godot 4, and a number in Godot 3. */
export function idOf(value: Variant | undefined): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined
}
