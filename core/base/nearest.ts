import { distance } from 'fastest-levenshtein'

const MAX_NAME_LENGTH = 100

/** The name that was likely meant, if any is close. A dotted path also matches by its last part alone. */
export function nearest(typed: string, names: string[]): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, '')
  const wanted = plain(typed.slice(0, MAX_NAME_LENGTH))
  const editsTo = (name: string): number =>
    Math.min(distance(wanted, plain(name)), distance(wanted, plain(name.split('.').at(-1)!)) + 0.5)
  const best = names.map((name) => ({ name, edits: editsTo(name) })).sort((a, b) => a.edits - b.edits)
  // Two letters that changed places are two edits.
  const allowed = wanted.length < 4 ? 1 : Math.max(2, wanted.length / 3)
  return best.find(({ edits }) => Math.floor(edits) <= allowed)?.name
}

/** A suggestion to append to the mistyped name in a message. It is empty if no name is close. */
export function didYouMean(typed: string, names: string[]): string {
  const name = nearest(typed, names)
  return name === undefined ? '' : ` (did you mean "${name}"?)`
}
