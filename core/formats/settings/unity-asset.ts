/** Reads and edits Unity's YAML assets. Every value is kept as its source text, so no alias is ever expanded. */
import { isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments } from 'yaml'
import { InputError } from '../../base/errors.ts'
import { MIB } from '../../base/units.ts'
import { SettingsEditor } from './editor.ts'
import { unexpected } from './engine-file.ts'

/** Forty times a real asset of twenty levels. YAML is slow to parse, and slower still where it is malformed. */
const MAX_CHARACTERS = 2 * MIB

export interface UnityObject {
  /** A nested value is its source text: `{x: 0.1, y: 0.3}`. */
  fields: Map<string, string>
  /** The first and last line of a value, from 0. */
  linesOf(key: string): [number, number] | undefined
  child(key: string): UnityObject
  list(key: string): UnityObject[]
}

function objectOf(node: unknown, source: string): UnityObject {
  const textOf = (value: unknown): string => {
    if (isScalar(value)) return value.source ?? ''
    return isNode(value) && value.range ? source.slice(value.range[0], value.range[1]).trim() : ''
  }
  const nodes = new Map(isMap(node) ? node.items.map(({ key, value }) => [textOf(key), value]) : [])
  return {
    fields: new Map([...nodes].map(([key, value]) => [key, textOf(value)])),
    linesOf(key) {
      const value = nodes.get(key)
      const lineAt = (index: number): number => source.slice(0, index).trimEnd().split('\n').length - 1
      return isNode(value) && value.range ? [lineAt(value.range[0]), lineAt(value.range[1])] : undefined
    },
    child: (key) => objectOf(nodes.get(key), source),
    list(key) {
      const list = nodes.get(key)
      return isSeq(list) ? list.items.map((item) => objectOf(item, source)) : []
    },
  }
}

/** The first object of a class that has the key. */
export function readUnityObject(text: string, className: string, key?: string): UnityObject {
  if (text.length > MAX_CHARACTERS) {
    throw new InputError(
      `the asset comes to ${Math.ceil(text.length / MIB)} MiB; the limit is ${MAX_CHARACTERS / MIB} MiB`,
    )
  }
  // Unity's tags and anchors name classes and file ids, and its "stripped" is not YAML at all.
  const source = text.replace(/\r\n?/g, '\n').replace(/^--- !u!.*/gm, '---')
  const lineCounter = new LineCounter()
  // A pretty error copies its line, which is quadratic where a long line has many.
  const options = {
    schema: 'failsafe',
    uniqueKeys: false,
    logLevel: 'error',
    prettyErrors: false,
    lineCounter,
  } as const
  const documents = parseAllDocuments(source, options)
  const error = documents.flatMap(({ errors }) => errors).at(0)
  if (error) throw new InputError(`the YAML is cut off or malformed at line ${lineCounter.linePos(error.pos[0]).line}`)
  const found = documents
    .map(({ contents }) => objectOf(contents, source).child(className))
    .find(({ fields }) => (key === undefined ? fields.size > 0 : fields.has(key)))
  if (!found) throw unexpected(key ?? className, undefined, '')
  return found
}

/** The text before the first field of a file's only object, and that of the fields whose names match. */
export function cutDown(text: string, names: RegExp): { head: string; fields: string } {
  const pieces = text.split(/^(?= {2}[^\s-])/m)
  return {
    head: pieces[0],
    fields: pieces.filter((field) => names.test(/^ {2}(\w+):/.exec(field)?.[1] ?? '')).join(''),
  }
}

/**
 * Those fields of a file's only object whose names match. The rest is not parsed, since the player settings are long,
 * and hold users' text that Unity does not always write as valid YAML.
 */
export function readUnityFields(text: string, className: string, names: RegExp): UnityObject {
  return readUnityObject(`${className}:\n${cutDown(text, names).fields}`, className)
}

/** Undefined where the reference is empty. */
export function guidAt(object: UnityObject, key: string): string | undefined {
  const { fields } = object.child(key)
  if (!object.fields.has(key) || fields.get('fileID') === '0') return undefined
  const guid = fields.get('guid')
  if (!/^[0-9a-f]{32}$/i.test(guid ?? '')) throw unexpected(key, object.fields.get(key), 'a reference with a guid')
  return guid!.toLowerCase()
}

/** A key that the file lacks is one that its version of Unity does not know, so none is added. */
export function writeField(editor: SettingsEditor, object: UnityObject, key: string, value: string): void {
  const lines = object.linesOf(key)
  const old = object.fields.get(key)
  if (!lines || old === value || Number(old) === Number(value)) return
  editor.replace(lines, /(?=[^\s#])(?<=:[ \t]+)(\{[^}]*\}|[^\s#]+)/, value)
}
