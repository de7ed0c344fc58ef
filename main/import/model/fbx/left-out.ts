import { someOf } from '../../../../core/base/names.ts'
import type { Note } from '../source.ts'

/** `kind` is plural. No note where there are no `names`. */
export function leftOut(kind: string, names: string[], remedy: string): Note[] {
  const message = `${kind} were left out: ${someOf(names)}.`
  return names.length > 0 ? [{ code: 'fbx-left-out', severity: 'warning', message, fix: { text: remedy } }] : []
}
