import { XMLValidator } from 'fast-xml-parser'
import { InputError } from '../errors.ts'

/** The parsers forgive a cut-off file or complain on the console, so nothing malformed may reach them. */
export function checkXml(text: string): void {
  const verdict = XMLValidator.validate(text.trimStart())
  if (verdict === true) return
  const { line } = verdict.err
  // Tags left open are all reported at line 1, which would mislead.
  throw new InputError(`the XML is cut off or malformed${line > 1 ? ` at line ${line}` : ''}`)
}
