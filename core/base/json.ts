/** Reads JSON within limits, with an error that says where it is at fault. */
import { InputError, messageOf } from './errors.ts'

/** docs/reference/formats.md states the same figures. */
export const JSON_LIMITS = { depth: 64, values: 2_000_000 }

/**
 * Limits the nesting and the number of values before parsing. A few bytes of JSON can take a hundred in memory, and
 * deep nesting can overflow the stack.
 */
export function checkJsonShape(text: string, maxValues = JSON_LIMITS.values): void {
  let [depth, values] = [0, 0]
  for (let at = 0; at < text.length; at++) {
    const char = text[at]
    if (char === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++
    } else if (char === ']' || char === '}') depth--
    else if (char === ',' || char === '[' || char === '{') {
      if (char !== ',' && ++depth > JSON_LIMITS.depth)
        throw new InputError(`the JSON is nested more than ${JSON_LIMITS.depth} deep`)
      if (++values > maxValues) throw new InputError(`the JSON holds more than ${maxValues} values`)
    }
  }
}

export function parseJson(text: string, maxValues?: number): unknown {
  if (text.trim() === '') throw new InputError('the file is empty')
  checkJsonShape(text, maxValues)
  try {
    return JSON.parse(text)
  } catch (error) {
    const reason = messageOf(error).replace(/\s+/g, ' ')
    const position = /position (\d+)/.exec(reason)?.[1]
    const where = position ? ` at line ${text.slice(0, +position).split('\n').length}` : ''
    throw new InputError(`the JSON is cut off or malformed${where} (${reason})`)
  }
}
