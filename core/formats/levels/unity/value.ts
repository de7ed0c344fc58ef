/**
 * A value in Unity's YAML, kept as a slice of the file's text. Unity writes one field to a line at a fixed indentation,
 * so a field is found without parsing its neighbours. Parsing a scene of 20,000 objects whole takes js-yaml 3.5 s, and
 * still 2.2 s with only the fields that are needed.
 */
import { FAILSAFE_SCHEMA, load, YAMLException } from 'js-yaml'
import { oncePer } from '../../../base/cache.ts'

/** Names an object. Without a GUID, it is in the same file. A fileID has 64 bits, so it stays text. */
export interface Reference {
  fileId: string
  guid?: string
}

/** Unity's numbers have 32 bits. */
const MAX_FLOAT = 3.5e38

const lineStart = oncePer((indent: number) => `\n${' '.repeat(indent)}`)
/** A quoted text that ends in a line break has its closing quote in the first column. */
const nextKey = oncePer((indent: number) => new RegExp(`\\n {${indent}}(?:[^\\s'"-]|-\\S)`, 'g'))
/** `m_Materials.Array.data[2]` is `m_Materials`, then item 2. */
const stepsOf = oncePer((path: string) =>
  path
    .replaceAll('.Array.data[', '.[')
    .split('.')
    .map((step) => (step.startsWith('[') ? Number(step.slice(1, -1)) : step)),
)

export class UnityValue {
  /** What a field that is not there gives. */
  static readonly NONE = new UnityValue('')
  private list?: UnityValue[]

  /** `source` has LF line ends, and starts at the value's first character, which is in column `indent`. */
  constructor(
    readonly source: string,
    private readonly indent = 0,
  ) {}

  get exists(): boolean {
    return this !== UnityValue.NONE
  }

  /** Follows a property path as Unity's overrides write it: `m_LocalPosition.x`, `m_Materials.Array.data[0]`. */
  at(path: string): UnityValue {
    return stepsOf(path).reduce<UnityValue>(
      (value, step) => (typeof step === 'number' ? (value.items()[step] ?? UnityValue.NONE) : value.field(step)),
      this,
    )
  }

  field(key: string): UnityValue {
    const { source } = this
    if (source.startsWith('{')) return this.inlineField(key)
    if (source.startsWith(key) && source[key.length] === ':') return this.valueFrom(key.length + 1)
    const line = `${lineStart(this.indent)}${key}:`
    const at = source.indexOf(line)
    return at < 0 ? UnityValue.NONE : this.valueFrom(at + line.length)
  }

  /** The fields of a mapping that has one to a line. */
  entries(): [string, UnityValue][] {
    const entries: [string, UnityValue][] = []
    if (this.source.startsWith('{')) return entries
    for (let at = 0; at < this.source.length; at = this.endOfField(at) + 1 + this.indent) {
      const colon = this.source.slice(at, this.endOfField(at)).indexOf(':')
      if (colon > 0) entries.push([this.source.slice(at, at + colon), this.valueFrom(at + colon + 1)])
    }
    return entries
  }

  items(): UnityValue[] {
    if (!this.source.startsWith('- ')) return []
    return (this.list ??= this.source
      .slice(2)
      .split(`${lineStart(this.indent)}- `)
      .map((item) => new UnityValue(item, this.indent + 2)))
  }

  /** Unquoted, and with the lines that Unity wrapped joined again. */
  get text(): string {
    const text = this.source.trim()
    if (!/^['"]/.test(text))
      return text.includes('\n')
        ? text
            .split('\n')
            .map((line) => line.trim())
            .join(' ')
        : text
    try {
      return String(load(text, { schema: FAILSAFE_SCHEMA, maxAliases: 0 }))
    } catch (error) {
      if (error instanceof YAMLException) return text
      throw error
    }
  }

  number(fallback: number): number {
    const value = Number.parseFloat(this.source)
    return Math.abs(value) <= MAX_FLOAT ? value : fallback
  }

  /** The numbers of a vector or a colour, whose fields are the letters of `keys`: `xyz`, `rgba`. */
  numbers<Numbers extends number[]>(keys: string, fallback: Numbers): Numbers {
    return fallback.map((value, index) => this.field(keys[index]).number(value)) as Numbers
  }

  /** Undefined where the reference is empty. */
  get reference(): Reference | undefined {
    const match = /^\{\s*fileID:\s*([^\s,}]+)(?:,\s*guid:\s*(\w+))?/.exec(this.source)
    return match && match[1] !== '0' ? { fileId: match[1], guid: match[2]?.toLowerCase() } : undefined
  }

  private endOfField(from: number): number {
    const pattern = nextKey(this.indent)
    pattern.lastIndex = from
    return pattern.exec(this.source)?.index ?? this.source.length
  }

  private valueFrom(afterColon: number): UnityValue {
    const source = this.source.slice(afterColon, this.endOfField(afterColon))
    const value = source.trimStart()
    const start = source.length - value.length
    const lineBreak = source.lastIndexOf('\n', start)
    return new UnityValue(value, lineBreak < 0 ? this.indent + 2 : start - lineBreak - 1)
  }

  /** Unity writes only flat mappings in braces: vectors, colours and references. */
  private inlineField(key: string): UnityValue {
    const { source } = this
    for (let at = source.indexOf(`${key}:`); at > 0; at = source.indexOf(`${key}:`, at + 1)) {
      if (source[at - 1] !== ' ' && source[at - 1] !== '{') continue
      const comma = source.indexOf(',', at)
      return new UnityValue(source.slice(at + key.length + 1, comma < 0 ? source.lastIndexOf('}') : comma).trimStart())
    }
    return UnityValue.NONE
  }
}
