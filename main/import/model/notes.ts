/** Findings about a model's file. */
import type { Finding } from '../../../core/base/finding.ts'
import { someOf } from '../../../core/base/names.ts'

/** A finding about the model's file. */
export type Note = Omit<Finding, 'subject'>

export function pointsLeftOut(objects: string[]): Note[] {
  const message = `Points and lines cast no shadow, and were left out of ${someOf(objects)}.`
  return objects.length > 0 ? [{ code: 'points-and-lines', severity: 'info', message }] : []
}

/** A note that the named objects were left out, or none if `names` is empty. `kind` is a plural noun. */
export function leftOut(kind: string, names: string[], remedy: string, severity: Note['severity'] = 'warning'): Note[] {
  const message = `${kind} were left out: ${someOf(names)}.`
  return names.length > 0 ? [{ code: 'left-out', severity, message, fix: { text: remedy } }] : []
}

export function surfacesLeftOut(objects: string[]): Note[] {
  return leftOut('NURBS and patch surfaces', objects, 'Convert them to polygons before exporting.')
}
