import type { z } from 'zod'
import { InputError } from './errors.ts'
import { explainIssue } from './explain-issue.ts'
import { didYouMean } from './nearest.ts'

const MAX_EXPLAINED_CHARACTERS = 100_000

/** The valid value, or an error that names the key at fault and, for a slip of the hand, what was likely meant. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  // Only the issue as it is raised knows its schema, and so the right keys.
  const error: z.core.$ZodErrorMap = (issue) =>
    issue.code === 'unrecognized_keys'
      ? { message: didYouMean(issue.keys[0], Object.keys((issue.inst as z.ZodObject).shape)) }
      : undefined
  // `abortEarly` is zod's own switch for stopping at the first fault. A large file may hold gigabytes' worth.
  const parse = (abortEarly: boolean): z.ZodSafeParseResult<Value> =>
    schema.safeParse(value, { reportInput: true, error, abortEarly } as z.core.ParseContext<z.core.$ZodIssue>)
  const result = parse(true)
  if (result.success) return result.data
  const { issues } = (JSON.stringify(value ?? null).length > MAX_EXPLAINED_CHARACTERS ? result : parse(false)).error!
  // A mistyped key also leaves the right one missing, which says less.
  const slip = issues.find(({ code, message }) => code === 'unrecognized_keys' && message.includes('did you mean'))
  if (slip) throw new InputError(explainIssue(slip) + slip.message)
  const [first] = issues
  const words = first.code === 'invalid_value' ? first.values.filter((each) => typeof each === 'string') : []
  throw new InputError(explainIssue(first) + (typeof first.input === 'string' ? didYouMean(first.input, words) : ''))
}

/** Before anything else is checked, since a newer file's new keys are no mistakes. */
export function refuseNewer(document: unknown, newest: number): void {
  const version = (document as { version?: unknown } | null | undefined)?.version
  if (typeof version !== 'number' || !Number.isInteger(version) || version <= newest) return
  throw new InputError(`version is ${version}, and this Shadowbench reads up to version ${newest}; update Shadowbench`)
}
