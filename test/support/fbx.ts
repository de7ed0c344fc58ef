/** FBX files written out in code, in each of the format's forms. */
import { deflateSync } from 'node:zlib'

type Value =
  | string
  | number
  | bigint
  | Buffer
  | Float64Array
  | Int32Array
  | Int8Array
  | BigInt64Array
  | { claims: number; deflated: Buffer }
type Numbers = Float64Array | Int32Array | Int8Array | BigInt64Array | Uint32Array | Uint8Array
export type FbxRecord = [name: string, values: Value[], children?: FbxRecord[]]
export type FbxForm = (typeof FBX_FORMS)[number]

/** `wide` and `big-endian` are binary with the 64-bit lengths of version 7.5, and deflated arrays. */
export const FBX_FORMS = ['text', 'binary', 'wide', 'big-endian'] as const

function textOf([name, values, children]: FbxRecord): string {
  const texts = values.map((value) => {
    if (Buffer.isBuffer(value)) return `,\n"${value.toString('base64')}"`
    if (value instanceof Int8Array) return `${value[0]}`
    if (ArrayBuffer.isView(value)) return `*${value.length} {\na: ${value.join().replace(',', '\n,')}\n}`
    return typeof value === 'string' ? `"${value.replaceAll('"', '&quot;')}"` : `${value as number}`
  })
  return `${name}: ${texts.join(', ')}${children ? ` {\n; a } comment\n${children.map(textOf).join('')}}` : ''}\n`
}

function bytesOf(numbers: Numbers, form: FbxForm): Buffer {
  const bytes = Buffer.from(new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength))
  const size = numbers.BYTES_PER_ELEMENT
  return form !== 'big-endian' || size === 1 ? bytes : size === 4 ? bytes.swap32() : bytes.swap64()
}

/** An Int8Array stands for one value of a byte. */
function valueBytes(value: Value, form: FbxForm): Buffer {
  const joined = (code: string, ...parts: Numbers[]) =>
    Buffer.concat([Buffer.from(code), ...parts.map((part) => bytesOf(part, form))])
  if (typeof value === 'bigint') return joined('L', BigInt64Array.of(value))
  if (typeof value === 'number')
    return Number.isInteger(value) ? joined('I', Int32Array.of(value)) : joined('D', Float64Array.of(value))
  if (typeof value === 'string') {
    const text = Buffer.from(value.split('::').reverse().join('\0\x01'))
    return joined('S', Uint32Array.of(text.length), text)
  }
  if (value instanceof Int8Array) return joined('Z', value)
  if (Buffer.isBuffer(value)) return joined('R', Uint32Array.of(value.length), value)
  if ('claims' in value) return joined('i', Uint32Array.of(value.claims, 1, value.deflated.length), value.deflated)
  const stored = form === 'binary' ? bytesOf(value, form) : deflateSync(bytesOf(value, form))
  const header = Uint32Array.of(value.length, Number(form !== 'binary'), stored.byteLength)
  return joined(value instanceof Int32Array ? 'i' : value instanceof Float64Array ? 'd' : 'l', header, stored)
}

function recordBytes(records: FbxRecord[], start: number, form: FbxForm): Buffer {
  const headerBytes = form === 'binary' ? 13 : 25
  let at = start
  const pieces = records.flatMap(([name, values, children]) => {
    const own = Buffer.concat(values.map((value) => valueBytes(value, form)))
    at += headerBytes + name.length + own.length
    const below = children ? recordBytes(children, at, form) : Buffer.alloc(0)
    const lengths = [(at += below.length), values.length, own.length]
    const header = form === 'binary' ? Uint32Array.from(lengths) : BigInt64Array.from(lengths, BigInt)
    return [bytesOf(header, form), Uint8Array.of(name.length), Buffer.from(name), own, below]
  })
  return Buffer.concat([...pieces, Buffer.alloc(headerBytes)])
}

export function fbxOfRecords(form: FbxForm, version: number, records: FbxRecord[]): Buffer {
  if (form === 'text') return Buffer.from(`; FBX project file\n${records.map(textOf).join('')}`)
  const signature = Buffer.from(`Kaydara FBX Binary  \0\x1a${form === 'big-endian' ? '\x01' : '\0'}`)
  const head = Buffer.concat([signature, bytesOf(Uint32Array.of(version), form)])
  return Buffer.concat([head, recordBytes(records, head.length, form)])
}

type Properties = Record<string, number | string | number[] | Int8Array>

export function properties(values: Properties): FbxRecord {
  return ['Properties70', [], Object.entries(values).map(([name, value]) => ['P', [name, '', '', '', value].flat()])]
}

/** An object and what is connected to it, to one of its properties where that is named. */
export interface Thing {
  record: FbxRecord
  links: (Thing | [property: string, Thing])[]
}

/** `label` is its type, its name and its subtype, as in `Model Cube Mesh`. */
export function thing(label: string, own: Properties = {}, fields: FbxRecord[] = [], ...links: Thing['links']): Thing {
  const [type, name, subtype = ''] = label.split(' ')
  return { record: [type, [`${type}::${name}`, subtype], [properties(own), ...fields]], links }
}

export function geometry(points: number[], polygons: number[][], more: FbxRecord[] = [], ...links: Thing[]) {
  const corners = polygons.flatMap((polygon) => [...polygon.slice(0, -1), ~polygon.at(-1)!])
  const fields: FbxRecord[] = [
    ['Vertices', [Float64Array.from(points)]],
    ['PolygonVertexIndex', [Int32Array.from(corners)]],
  ]
  return thing('Geometry shape Mesh', {}, [...fields, ...more], ...links)
}

export interface FbxOptions {
  settings?: Properties
  version?: number
  creator?: string
  definitions?: FbxRecord[]
}

/** In metres, unless the settings say otherwise. */
export function fbx(form: FbxForm, models: Thing[], options: FbxOptions = {}) {
  const {
    settings,
    version = form === 'text' || form === 'binary' ? 7400 : 7500,
    creator = 'FBX SDK',
    definitions = [],
  } = options
  const ids = new Map<Thing, bigint>()
  const [objects, connections]: FbxRecord[][] = [[], []]
  const connect = (link: Thing['links'][number], to: bigint) => {
    const [property, from] = Array.isArray(link) ? link : [undefined, link]
    const isNew = !ids.has(from)
    // Neighbouring ids that a double cannot tell apart.
    if (isNew) ids.set(from, 2n ** 60n + BigInt(ids.size))
    const id = ids.get(from)!
    connections.push(['C', property ? ['OP', id, to, property] : ['OO', id, to]])
    if (!isNew) return
    objects.push([from.record[0], [id, ...from.record[1]], from.record[2]])
    for (const each of from.links) connect(each, id)
  }
  for (const model of models) connect(model, 0n)
  const records: FbxRecord[] = [
    [
      'FBXHeaderExtension',
      [],
      [
        ['FBXVersion', [version]],
        ['Creator', [creator]],
      ],
    ],
    ['GlobalSettings', [], [properties({ UnitScaleFactor: 100, ...settings })]],
    ['Definitions', [], definitions],
    ['Objects', [], objects],
    ['Connections', [], connections],
  ]
  return fbxOfRecords(form, version, records)
}

export function layer(kind: string, mapping: string, arrays: Record<string, number[]>, name = ''): FbxRecord {
  const isWhole = (key: string) => /Index|Materials/.test(key)
  return [
    `LayerElement${kind}`,
    [0],
    [
      ['Name', [name]],
      ['MappingInformationType', [mapping]],
      ['ReferenceInformationType', [Object.keys(arrays).some(isWhole) ? 'IndexToDirect' : 'Direct']],
      ...Object.entries(arrays).map(([key, values]): FbxRecord => [
        key,
        [isWhole(key) ? Int32Array.from(values) : Float64Array.from(values)],
      ]),
    ],
  ]
}

export function cluster(joint: Thing, weights: Record<number, number>, moveY = 0) {
  const fields: FbxRecord[] = [
    ['Indexes', [Int32Array.from(Object.keys(weights), Number)]],
    ['Weights', [Float64Array.from(Object.values(weights))]],
    ['Transform', [Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, moveY, 0, 1)]],
  ]
  return thing('Deformer part Cluster', {}, fields, joint)
}
