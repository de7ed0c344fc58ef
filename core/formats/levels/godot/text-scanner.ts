/** The tokens of Godot's text formats. */
import { InputError } from '../../../base/errors.ts'

const [SPACE, SEMICOLON, MINUS, POINT, ZERO] = Array.from(' ;-.0', (char) => char.charCodeAt(0))
/** A double holds this many digits exactly, so dividing them by a power of ten rounds correctly. */
const EXACT_DIGITS = 15
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`))
const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|-?inf(?:_neg)?\b|-?nan\b/iy
const COMMENT = /;[^\r\n]*/y
const WORD = /[A-Za-z_]\w*/y
const STRING_STOP = /["\\]/g
const ESCAPE = /\\(?:u([\da-fA-F]{4})|U([\da-fA-F]{6})|([^]))/g
const ESCAPED: Record<string, string> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r' }

function unescaped(_escape: string, short?: string, long?: string, char?: string): string {
  return char ? (ESCAPED[char] ?? char) : String.fromCodePoint(Math.min(parseInt(short ?? long!, 16), 0x10ffff))
}

export class TextScanner {
  at = 0

  constructor(readonly text: string) {}

  fail(cause: string, at = this.at): never {
    const line = this.text.slice(0, at).split(/\r\n?|\n/).length
    throw new InputError(`line ${line}: ${cause}`)
  }

  expected(what: string): never {
    const found = this.text.slice(this.at, this.at + 24).split(/[\r\n]/)[0]
    if (/^(<{7}|={7}|>{7})/.test(found)) this.fail('there is a merge conflict that has not been resolved')
    this.fail(
      this.at < this.text.length ? `expected ${what}, and found ${found}` : `the file is cut off before ${what}`,
    )
  }

  /** The next character after any spaces and comments, or an empty string at the end. */
  peek(): string {
    const { text } = this
    for (let code; (code = text.charCodeAt(this.at)) <= SPACE || code === SEMICOLON;) {
      if (code === SEMICOLON) this.match(COMMENT)
      else this.at++
    }
    return text.charAt(this.at)
  }

  takes(char: string): boolean {
    const isNext = this.peek() === char
    if (isNext) this.at++
    return isNext
  }

  expect(char: string): void {
    if (!this.takes(char)) this.expected(char)
  }

  /** `pattern` must be sticky. */
  match(pattern: RegExp): string | undefined {
    const start = (pattern.lastIndex = this.at)
    return pattern.test(this.text) ? this.text.slice(start, (this.at = pattern.lastIndex)) : undefined
  }

  word(what: string): string {
    this.peek()
    return this.match(WORD) ?? this.expected(what)
  }

  string(): string {
    this.expect('"')
    const start = (STRING_STOP.lastIndex = this.at)
    let hasEscapes = false
    while (STRING_STOP.test(this.text)) {
      if (this.text[STRING_STOP.lastIndex - 1] === '"') {
        const raw = this.text.slice(start, (this.at = STRING_STOP.lastIndex) - 1)
        return hasEscapes ? raw.replace(ESCAPE, unescaped) : raw
      }
      hasEscapes = true
      STRING_STOP.lastIndex++
    }
    this.fail('a string never ends; the file may be cut off', start)
  }

  /** Most of a scene's text is short decimals, which are read without making a string of each. */
  number(): number {
    this.peek()
    const { text } = this
    const isNegative = text.charCodeAt(this.at) === MINUS
    let at = this.at + Number(isNegative)
    let mantissa = 0
    let digits = 0
    let point = -1
    let code = text.charCodeAt(at)
    for (; (code >= ZERO && code <= ZERO + 9) || (code === POINT && point < 0); code = text.charCodeAt(++at)) {
      if (code === POINT) point = digits
      else {
        mantissa = mantissa * 10 + code - ZERO
        digits++
      }
    }
    if (digits === 0 || digits > EXACT_DIGITS || text[at] === 'e' || text[at] === 'E') return this.unusualNumber()
    this.at = at
    return (isNegative ? -mantissa : mantissa) / POWERS_OF_TEN[point < 0 ? 0 : digits - point]
  }

  private unusualNumber(): number {
    const token = this.match(NUMBER) ?? this.expected('a number')
    return token.includes('inf') ? (token === 'inf' ? Infinity : -Infinity) : Number(token)
  }
}
