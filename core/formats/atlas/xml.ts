import { XMLValidator } from 'fast-xml-parser'
import { InputError } from '../../base/errors.ts'
import { checkTextCount } from './text-limits.ts'

/** A comment, or a tag with the character that tells its kind. */
const MARKUP = /<!--[^]*?(?:-->|$)|<([/!?]?)(?:[^<>"']|"[^<"]*"|'[^<']*'){0,4096}>?/g

/** The validator reports every unclosed tag at line 1, so that line number is left out. */
function malformed(line: number): InputError {
  return new InputError(`the XML is cut off or malformed${line > 1 ? ` at line ${line}` : ''}`)
}

function checkShape(text: string): void {
  let [elements, depth] = [0, 0]
  for (const { 0: tag, 1: kind, index } of text.matchAll(MARKUP)) {
    if (tag.startsWith('<!--')) continue
    checkTextCount('characters in one tag', tag.length, 'at least')
    if (kind === '/') depth--
    if (kind !== '') continue
    if (!tag.endsWith('>')) throw malformed(text.slice(0, index).split('\n').length)
    checkTextCount('XML elements', ++elements, 'at least')
    if (!tag.endsWith('/>')) checkTextCount('levels of nesting', ++depth, 'at least')
  }
}

/** The parsers forgive a cut-off file or complain on the console, so nothing malformed may reach them. */
export function checkXml(text: string): void {
  checkShape(text)
  const verdict = XMLValidator.validate(text.trimStart())
  if (verdict !== true) throw malformed(verdict.err.line)
}
