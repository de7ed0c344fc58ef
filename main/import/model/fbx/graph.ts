/** An FBX file's objects, their properties, and the connections that make a scene of them. */
import { checkCount } from '../limits.ts'
import { damaged, readRecords, type FbxArray, type FbxRecord, type FbxValue } from './records.ts'

/** A record's children by name. */
export class Fields {
  private readonly records: FbxRecord[]

  constructor(records: FbxRecord[] = []) {
    this.records = records
  }

  all(name: string): FbxRecord[] {
    return this.records.filter((record) => record.name === name)
  }

  values(name: string): FbxValue[] {
    return this.records.find((record) => record.name === name)?.values ?? []
  }

  below(name: string): Fields {
    return new Fields(this.records.find((record) => record.name === name)?.children())
  }

  text(name: string): string {
    return textOf(this.values(name)[0])
  }

  array(name: string): FbxArray | undefined {
    const [value] = this.values(name)
    return typeof value === 'object' && !Buffer.isBuffer(value) ? value : undefined
  }
}

export function textOf(value?: FbxValue): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : ''
}

/** An object's properties. Those that it omits come from the template for its type. */
export class Properties {
  private readonly own: Map<string, FbxValue[]>
  private readonly template?: Properties

  constructor(holder: Fields, template?: Properties) {
    // A property is its name, three words on its type, and then its values.
    const records = holder.below('Properties70').all('P')
    this.own = new Map(records.map(({ values }) => [textOf(values[0]), values.slice(4)]))
    this.template = template
  }

  /** Whether the object itself sets it. */
  sets(name: string): boolean {
    return this.own.has(name)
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

export interface FbxObject {
  id: string
  /** Model, Geometry, Material and so on. */
  type: string
  /** Mesh, Light, Skin and so on. */
  subtype: string
  name: string
  fields: () => Fields
  /** What is connected to it, in the file's order. A link may go to one of its properties. */
  links: { object: FbxObject; property?: string }[]
}

export interface FbxGraph {
  /** The models at the top of the scene are linked to this. */
  root: FbxObject
  objects: FbxObject[]
  creator: string
  settings: Properties
  propertiesOf: (object: FbxObject) => Properties
}

export function linked({ links }: FbxObject, type: string, subtype?: string): FbxObject[] {
  return links.flatMap(({ object, property }) =>
    property === undefined && object.type === type && object.subtype === (subtype ?? object.subtype) ? object : [],
  )
}

/** `Model::Cube` in text, and `Cube\0\x01Model` in binary. */
function nameOf(written: string): string {
  return written.includes('\0\x01') ? written.split('\0\x01')[0] : written.replace(/^\w*::/, '')
}

/**
 * Property templates by object type. Lights, cameras and bones share the type NodeAttribute, so their templates go by
 * name.
 */
function templatesOf(definitions: Fields): Map<string, Properties> {
  const templates = new Map<string, Properties>()
  for (const { values, children } of definitions.all('ObjectType')) {
    const type = textOf(values[0])
    for (const template of new Fields(children()).all('PropertyTemplate')) {
      const key = type === 'NodeAttribute' ? textOf(template.values[0]) : type
      templates.set(key, new Properties(new Fields(template.children())))
    }
  }
  return templates
}

export function readGraph(bytes: Buffer): FbxGraph {
  const top = new Fields(readRecords(bytes))
  const [listed, connections] = ['Objects', 'Connections'].map((name) => top.all(name).at(0))
  if (!listed || !connections) throw damaged()
  const objects = listed.children().map(({ name: type, values, children }): FbxObject => {
    const [id, name, subtype] = [0, 1, 2].map((i) => textOf(values[i]))
    return { id, type, subtype, name: nameOf(name), fields: () => new Fields(children()), links: [] }
  })
  checkCount('nodes', objects.filter(({ type }) => type === 'Model').length)
  const root: FbxObject = { id: '0', type: 'Root', subtype: '', name: '', fields: () => new Fields(), links: [] }
  const byId = new Map([...objects, root].map((object) => [object.id, object]))
  for (const { values } of connections.children()) {
    const [kind, from, to, property] = values.map(textOf)
    const object = byId.get(from)
    if (object) byId.get(to)?.links.push({ object, property: kind === 'OP' ? property : undefined })
  }
  const templates = templatesOf(top.below('Definitions'))
  return {
    root,
    objects,
    creator: top.below('FBXHeaderExtension').text('Creator'),
    settings: new Properties(top.below('GlobalSettings')),
    propertiesOf: ({ type, subtype, fields }) =>
      new Properties(fields(), templates.get(type === 'NodeAttribute' ? `Fbx${subtype}` : type)),
  }
}
