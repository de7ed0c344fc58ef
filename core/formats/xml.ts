import { XMLValidator } from 'fast-xml-parser'
import { InputError } from '../errors.ts'
import { checkTextCount } from './shape.ts'

/** A comment, or a tag with the character that tells its kind. */
const MARKUP = /<!--[^]*?(?:-->|$)|<([/!?]?)(?:[^<>"']|"[^<"]*"|'[^<']*'){0,4096}>?/g

function checkShape(text: string): void {
  let [elements, depth] = [0, 0]
  for (const [tag, kind] of text.matchAll(MARKUP)) {
    if (tag.startsWith('<!--')) continue
    checkTextCount('characters in one tag', tag.length, 'at least')
    if (kind === '/') depth--
    if (kind !== '') continue
    checkTextCount('XML elements', ++elements, 'at least')
    if (!tag.endsWith('/>')) checkTextCount('levels of nesting', ++depth, 'at least')
  }
}

/** The parsers forgive a cut-off file or complain on the console, so nothing malformed may reach them. */
export function checkXml(text: string): void {
  checkShape(text)
  const verdict = XMLValidator.validate(text.trimStart())
  if (verdict === true) return
  const { line } = verdict.err
  // Tags left open are all reported at line 1, which would mislead.
  throw new InputError(`the XML is cut off or malformed${line > 1 ? ` at line ${line}` : ''}`)
}
