/** What an FBX record holds: its children by name, and its properties. */
import type { FbxArray, FbxRecord, FbxValue } from './records.ts'

/** A record's children by name. */
export class Fields {
  private readonly records: FbxRecord[]

  constructor(records: FbxRecord[] = []) {
    this.records = records
  }

  names(): Set<string> {
    return new Set(this.records.map(({ name }) => name))
  }

  all(name: string): FbxRecord[] {
    return this.records.filter((record) => record.name === name)
  }

  first(name: string): FbxRecord | undefined {
    return this.records.find((record) => record.name === name)
  }

  values(name: string): FbxValue[] {
    return this.first(name)?.values() ?? []
  }

  below(name: string): Fields {
    return new Fields(this.first(name)?.children())
  }

  text(name: string): string {
    return textOf(this.values(name)[0])
  }

  array(name: string): FbxArray | undefined {
    return this.first(name)?.array()
  }
}

export function textOf(value?: FbxValue): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : ''
}

/** An object's properties. Those that it omits come from the template for its type. */
export class Properties {
  private readonly own = new Map<string, FbxValue[]>()
  private readonly template?: Properties

  constructor(holder: Fields, template?: Properties) {
    // A property is its name, three words on its type (two in version 6), and then its values.
    for (const record of (holder.first('Properties70') ?? holder.first('Properties60'))?.children() ?? []) {
      const values = record.values()
      this.own.set(textOf(values[0]), values.slice(record.name === 'P' ? 4 : 3))
    }
    this.template = template
  }

  /** Whether the object itself sets it. */
  sets(name: string): boolean {
    return this.own.has(name)
  }

  /** The names of those that the object itself sets. */
  names(): string[] {
    return [...this.own.keys()]
  }

  values(name: string): FbxValue[] | undefined {
    return this.own.get(name) ?? this.template?.values(name)
  }

  number(name: string, fallback: number): number {
    return Number(this.values(name)?.[0] ?? fallback)
  }

  triple(name: string, fallback: number): [number, number, number] {
    const [x = fallback, y = x, z = x] = this.values(name) ?? []
    return [Number(x), Number(y), Number(z)]
  }
}
