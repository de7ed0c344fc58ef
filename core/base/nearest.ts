import { distance } from 'fastest-levenshtein'

const LONGEST_NAME = 100

/** The name that was likely meant, if any is close. The last part of a dotted path stands for the whole. */
export function nearest(typed: string, names: string[]): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, '')
  const wanted = plain(typed.slice(0, LONGEST_NAME))
  const editsTo = (name: string): number =>
    Math.min(distance(wanted, plain(name)), distance(wanted, plain(name.split('.').at(-1)!)) + 0.5)
  const best = names.map((name) => ({ name, edits: editsTo(name) })).sort((a, b) => a.edits - b.edits)
  // Two letters that changed places are two edits.
  const allowed = wanted.length < 4 ? 1 : Math.max(2, wanted.length / 3)
  return best.find(({ edits }) => Math.floor(edits) <= allowed)?.name
}

/** Goes straight after the mistyped name. Empty if nothing is close. */
export function didYouMean(typed: string, names: string[]): string {
  const name = nearest(typed, names)
  return name === undefined ? '' : ` (did you mean "${name}"?)`
}
