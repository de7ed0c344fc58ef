const [TAB, LINE_FEED, RETURN, SPACE, HASH, MINUS, POINT, ZERO, BACKSLASH] = [9, 10, 13, 32, 35, 45, 46, 48, 92]
/** A double holds this many digits exactly. */
const EXACT_DIGITS = 15
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, i) => 10 ** i)

/** Reads the millions of numbers in a model's text without making a string of each. */
export class Scanner {
  at = 0
  readonly text: string
  private readonly separator: number

  /** A number ends at white space or at `separator`. */
  constructor(text: string, separator: string) {
    this.text = text
    this.separator = separator.charCodeAt(0)
  }

  /** Moves to the line's next word, if it has one. A backslash continues a line, and `#` starts a comment. */
  hasWord(): boolean {
    for (const { text } = this; ; this.at++) {
      const code = text.charCodeAt(this.at)
      if (code === SPACE || code === TAB) continue
      if (code !== BACKSLASH || text.charCodeAt(this.at + 1) > RETURN) return code > SPACE && code !== HASH
      if (text.charCodeAt(++this.at) === RETURN && text.charCodeAt(this.at + 1) === LINE_FEED) this.at++
    }
  }

  skipWord(): void {
    do this.at++
    while (this.text.charCodeAt(this.at) > SPACE && this.text.charCodeAt(this.at) !== BACKSLASH)
  }

  skipLine(): void {
    const { text } = this
    let { at } = this
    while (at < text.length && text.charCodeAt(at) !== LINE_FEED && text.charCodeAt(at) !== RETURN) at++
    this.at = at
  }

  skipSpace(): void {
    while (this.text.charCodeAt(this.at) <= SPACE) this.at++
  }

  skipSeparator(): boolean {
    const isThere = this.text.charCodeAt(this.at) === this.separator
    if (isThere) this.at++
    return isThere
  }

  /** NaN for a word that is no number, and 0 for none. */
  number(): number {
    const { text, separator, at: start } = this
    const isNegative = text.charCodeAt(start) === MINUS
    const first = isNegative ? start + 1 : start
    let at = first
    let digits = 0
    let point = -1
    let isPlain = true
    for (let code; (code = text.charCodeAt(at)) > SPACE && code !== separator && code !== BACKSLASH; at++) {
      if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO)
      else if (code === POINT && point < 0) point = at
      else isPlain = false
    }
    this.at = at
    // An exporter that follows its user's locale writes a decimal comma.
    if (!isPlain || at - first > EXACT_DIGITS) return Number(text.slice(start, at).replace(',', '.'))
    if (at === first) return isNegative ? NaN : 0
    return (isNegative ? -digits : digits) / POWERS_OF_TEN[point < 0 ? 0 : at - point - 1]
  }

  /** For a message. */
  lineNumber(): number {
    const ends = /\r\n?|\n/g
    let line = 1
    while (ends.test(this.text) && ends.lastIndex <= this.at) line++
    return line
  }
}
