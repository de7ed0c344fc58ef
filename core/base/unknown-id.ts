import { InputError } from './errors.ts'

const MAX_LISTED_IDS = 12

function letterPairs(text: string): string[] {
  return Array.from({ length: text.length - 1 }, (_, i) => text.toLowerCase().slice(i, i + 2))
}

/** The error for a parameter that names an id which the scene lacks. It lists the most similar ids. */
export function unknownId(path: string, noun: string, id: string, known: string[], advice = ''): InputError {
  const pairs = new Set(letterPairs(id))
  const likeness = (other: string): number =>
    letterPairs(other).filter((pair) => pairs.has(pair)).length / (id.length + other.length)
  const nearest = [...known].sort((a, b) => likeness(b) - likeness(a)).slice(0, MAX_LISTED_IDS)
  const more = known.length > MAX_LISTED_IDS ? ` and ${known.length - MAX_LISTED_IDS} more` : ''
  return new InputError(
    `${path}: the scene has no ${noun} "${id}"; it has ${nearest.join(', ') || 'none'}${more}${advice}`,
  )
}
