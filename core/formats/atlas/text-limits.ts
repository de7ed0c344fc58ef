/** Limits on a descriptor's text, checked before parsing, since a few bytes can take a hundred once parsed. */
import type { Finding } from '../../base/finding.ts'
import { JSON_LIMITS } from '../../base/json.ts'
import { countChecker } from '../../base/limits.ts'

export const checkTextCount = countChecker('the file', {
  values: JSON_LIMITS.values,
  'levels of nesting': JSON_LIMITS.depth,
  'XML elements': 1_000_000,
  'characters in one tag': 2048,
})

/** `pattern` must be global. */
export function countOf(pattern: RegExp, text: string): number {
  let count = 0
  while (pattern.test(text)) count++
  return count
}

/** For the formats that have a value or a list of them on each line. */
export function checkValues(text: string): void {
  checkTextCount('values', countOf(/,|\r\n?|\n/g, text))
}

/** The programs that write these formats end every line, and the formats have no other closing mark. */
export function endsInMidLine(text: string): boolean {
  return !/[\r\n]/.test(text.slice(Math.max(0, text.trimEnd().length - 1)))
}

export const MAY_BE_CUT_OFF: Omit<Finding, 'subject'> = {
  code: 'may-be-cut-off',
  severity: 'info',
  message: 'The file stops without a line end, so it may have been cut off. All that it holds was read.',
  fix: { text: 'If anything is missing, export it again.' },
}
