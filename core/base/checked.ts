import type { z } from 'zod'
import { InputError } from './errors.ts'
import { explainIssue } from './explain-issue.ts'
import { didYouMean } from './nearest.ts'

const MAX_EXPLAINED_CHARACTERS = 100_000

/** Returns the valid value, or throws an error that names the key at fault and suggests a fix for a typo. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  // Zod gives an issue's schema, and so the valid keys, only to the error map.
  const error: z.core.$ZodErrorMap = (issue) =>
    issue.code === 'unrecognized_keys'
      ? { message: didYouMean(issue.keys[0], Object.keys((issue.inst as z.ZodObject).shape)) }
      : undefined
  // `abortEarly` makes zod stop at the first fault. Listing every fault of a large file could take gigabytes.
  const parse = (abortEarly: boolean): z.ZodSafeParseResult<Value> =>
    schema.safeParse(value, { reportInput: true, error, abortEarly } as z.core.ParseContext<z.core.$ZodIssue>)
  const result = parse(true)
  if (result.success) return result.data
  const { issues } = (JSON.stringify(value ?? null).length > MAX_EXPLAINED_CHARACTERS ? result : parse(false)).error!
  // A mistyped key also makes the intended key missing. The typo is the more useful of the two errors.
  const typo = issues.find(({ code, message }) => code === 'unrecognized_keys' && message.includes('did you mean'))
  if (typo) throw new InputError(explainIssue(typo) + typo.message)
  const [first] = issues
  const words = first.code === 'invalid_value' ? first.values.filter((each) => typeof each === 'string') : []
  throw new InputError(explainIssue(first) + (typeof first.input === 'string' ? didYouMean(first.input, words) : ''))
}

/** Call this before validating, so that a newer file's new keys are not reported as mistakes. */
export function refuseNewer(document: unknown, newest: number): void {
  const version = (document as { version?: unknown } | null | undefined)?.version
  if (typeof version !== 'number' || !Number.isInteger(version) || version <= newest) return
  throw new InputError(`version is ${version}, and this Shadowbench reads up to version ${newest}; update Shadowbench`)
}
