import type { z } from 'zod'

function expectation(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_type' && issue.expected === 'tuple') return 'expected a list in brackets, such as [4,8]'
  return issue.message.replace(/^[A-Z][\w ]+: /, '')
}

/** A validation issue as one line that names the key, its value and what was expected. */
export function explainIssue(issue: z.core.$ZodIssue): string {
  const pathOf = (...more: string[]): string => [...issue.path.map(String), ...more].join('.')
  if (issue.code === 'unrecognized_keys') return `there is no setting named "${pathOf(issue.keys[0])}"`
  const given = issue.input === undefined ? 'is missing' : `is ${JSON.stringify(issue.input).slice(0, 80)}`
  return `${pathOf() || 'the document'} ${given}; ${expectation(issue)}`
}
