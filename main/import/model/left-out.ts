import { someOf } from '../../../core/base/names.ts'
import type { Note } from './source.ts'

/** A warning that the named objects were left out, or none if `names` is empty. `kind` is a plural noun. */
export function leftOut(kind: string, names: string[], remedy: string): Note[] {
  const message = `${kind} were left out: ${someOf(names)}.`
  return names.length > 0 ? [{ code: 'left-out', severity: 'warning', message, fix: { text: remedy } }] : []
}

export function surfacesLeftOut(objects: string[]): Note[] {
  return leftOut('NURBS and patch surfaces', objects, 'Convert them to polygons before exporting.')
}
