import { InputError } from './errors.ts'

const LISTED = 12

function letterPairs(text: string): string[] {
  return Array.from({ length: text.length - 1 }, (_, i) => text.toLowerCase().slice(i, i + 2))
}

/** Names the parameter whose id the model lacks, and the ids that are most like it. */
export function unknownId(path: string, noun: string, id: string, known: string[], advice = ''): InputError {
  const pairs = new Set(letterPairs(id))
  const likeness = (other: string): number =>
    letterPairs(other).filter((pair) => pairs.has(pair)).length / (id.length + other.length)
  const nearest = [...known].sort((a, b) => likeness(b) - likeness(a)).slice(0, LISTED)
  const more = known.length > LISTED ? ` and ${known.length - LISTED} more` : ''
  return new InputError(
    `${path}: the scene has no ${noun} "${id}"; it has ${nearest.join(', ') || 'none'}${more}${advice}`,
  )
}
