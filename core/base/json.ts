/** JSON from a preset, a profile, a run or a store. */
import { InputError, messageOf } from './errors.ts'

/** docs/presets.md states the same figures. */
export const JSON_LIMITS = { depth: 64, values: 2_000_000 }

/** A few bytes can cost a hundred in memory, and a deep document the whole stack, so this is done before parsing. */
export function checkJsonShape(text: string, mostValues = JSON_LIMITS.values): void {
  let [depth, values] = [0, 0]
  for (let at = 0; at < text.length; at++) {
    const char = text[at]
    if (char === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++
    } else if (char === ']' || char === '}') depth--
    else if (char === ',' || char === '[' || char === '{') {
      if (char !== ',' && ++depth > JSON_LIMITS.depth)
        throw new InputError(`the JSON is nested more than ${JSON_LIMITS.depth} deep`)
      if (++values > mostValues) throw new InputError(`the JSON holds more than ${mostValues} values`)
    }
  }
}

export function parseJson(text: string, mostValues?: number): unknown {
  if (text.trim() === '') throw new InputError('the file is empty')
  checkJsonShape(text, mostValues)
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new InputError(`the JSON is cut off or malformed (${messageOf(error).replace(/\s+/g, ' ')})`)
  }
}
