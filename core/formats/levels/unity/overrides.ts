/** The property overrides of a prefab instance. They are most of a large scene's text, so one pattern reads them all. */
import { UnityValue } from './value.ts'

export interface Override {
  /** The fileID, in the prefab, of the object that it changes. */
  target: string
  path: string
  /** A number, a text or a reference. */
  value: UnityValue
}

/** A text's own lines are indented further than the key that follows it. */
const OVERRIDE =
  /^( *)- target: \{fileID: (-?\d{1,20})[^}]{0,200}\}\s+propertyPath: '?([^'\n]{1,1000})'? *\n +value: ?(.*(?:\n(?! *- target:).*)*?)\n\1 {2}objectReference: (\{[^}]{0,200}\})/gm

/** `modification` is the instance's `m_Modification`. */
export function overridesIn(modification: UnityValue): Override[] {
  const overrides: Override[] = []
  for (const [, , target, path, value, object] of modification.source.matchAll(OVERRIDE)) {
    overrides.push({ target, path: path.trimEnd(), value: new UnityValue(object === '{fileID: 0}' ? value : object) })
  }
  return overrides
}
