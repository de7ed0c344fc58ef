/** Reads JSON within limits, with an error that says where it is at fault. */
import { InputError, messageOf } from './errors.ts'

/** docs/reference/formats.md states the same figures. */
export const JSON_LIMITS = { depth: 64, values: 2_000_000 }

/**
 * Limits the nesting and the number of values before parsing. A few bytes of JSON can take a hundred in memory, and
 * deep nesting can overflow the stack.
 */
function checkJsonShape(text: string, maxValues = JSON_LIMITS.values): void {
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

const TOKEN = /[ \t\r\n]*("[^"\\]*(?:\\["\\/bfnrtu][^"\\]*)*"|-?\d[\d.eE+-]*|true|false|null|[{}[\],:]|)/y

/** Where the text ends or a value is missing or misspelt. V8 gives a position for every fault but these. */
function missingValueAt(text: string): number {
  TOKEN.lastIndex = 0
  for (let previous = ':'; ;) {
    const token = TOKEN.exec(text)![1]
    const isMissing = '[,:'.includes(previous) && ']},:'.includes(token) && previous + token !== '[]'
    if (token === '' || isMissing) return Math.min(TOKEN.lastIndex, text.trimEnd().length)
    previous = token
  }
}

export function parseJson(text: string, maxValues?: number): unknown {
  if (text.trim() === '') throw new InputError('the file is empty')
  checkJsonShape(text, maxValues)
  try {
    return JSON.parse(text)
  } catch (error) {
    const reason = messageOf(error).replace(/\s+/g, ' ')
    const position = Number(/JSON at position (\d+)/.exec(reason)?.[1] ?? missingValueAt(text))
    const line = text.slice(0, position).split(/\r\n?|\n/).length
    throw new InputError(`the JSON is cut off or malformed at line ${line} (${reason})`)
  }
}
