/** Splits a Unity scene, prefab, material or other asset into its objects, without reading their fields. */
import { InputError } from '../../../base/errors.ts'
import { countChecker } from '../../../base/limits.ts'
import { UnityValue } from './value.ts'

export interface UnityDocument {
  fileId: string
  /** The class: `GameObject`, `MeshRenderer`. Every script is a `MonoBehaviour`. */
  type: string
  /** It only stands for an object inside a prefab instance, so that others in the file can refer to that. */
  isStripped: boolean
  fields: UnityValue
}

/** docs/reference/unity-levels.md states the same figures. */
export const checkUnityCount = countChecker('it', {
  'objects and components': 2_000_000,
  'objects and components once its prefabs are expanded': 4_000_000,
  'mesh renderers once its prefabs are expanded': 200_000,
  'levels of prefabs within prefabs': 100,
})

const SEPARATOR = '\n--- '
const HEADER = /^!u!\d+ &(-?\d{1,20})( stripped)? *\n(\w+): *(?:\n( *))?/

function lineAt(text: string, index: number): number {
  return text.slice(0, index).split('\n').length
}

/** The text with LF line ends, once it is known to be text that no merge has left in two minds. */
function checkedText(text: string): string {
  if (text.trim() === '') throw new InputError('the file is empty')
  if (text.slice(0, 64).includes('\0')) {
    throw new InputError(
      'the file is binary; in Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text',
    )
  }
  const source = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
  const conflict = source.startsWith('<<<<<<< ') ? 0 : source.indexOf('\n<<<<<<< ')
  if (conflict >= 0)
    throw new InputError(`there is an unresolved merge conflict at line ${lineAt(source, conflict + 1)}`)
  return source
}

export function readUnityDocuments(text: string): UnityDocument[] {
  const source = checkedText(text)
  const starts: number[] = []
  for (let at = source.indexOf(SEPARATOR); at >= 0; at = source.indexOf(SEPARATOR, at + 1)) {
    checkUnityCount('objects and components', starts.push(at), 'at least')
  }
  if (starts.length === 0) throw new InputError('there are no Unity objects in it')
  return starts.map((start, index) => {
    const body = source.slice(start + SEPARATOR.length, starts[index + 1])
    const header = HEADER.exec(body)
    if (!header) throw new InputError(`the YAML is cut off or malformed at line ${lineAt(source, start + 1)}`)
    const fields = new UnityValue(body.slice(header[0].length), header[4]?.length)
    return { fileId: header[1], type: header[3], isStripped: header[2] !== undefined, fields }
  })
}

/** The fields of a `.meta` file: `guid`, and those under the importer's name. */
export function readMetaFields(text: string): UnityValue {
  return new UnityValue(checkedText(text).trimStart())
}
