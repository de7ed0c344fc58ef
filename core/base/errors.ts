/** Bad input or usage. The message names the file or option and the cause, and is shown to the user as it is. */
export class InputError extends Error {
  override name = 'InputError'
}

/** There is no browser or GPU that can do the work. */
export class HostError extends Error {
  override name = 'HostError'
}

/** A budget or a check is not met. The output has said which. */
export class CheckFailed extends Error {
  override name = 'CheckFailed'
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Runs `work`, and prefixes the message of any `InputError` with `place`, such as a file's name or an option. */
export function within<Value>(place: string, work: () => Value): Value {
  try {
    return work()
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error
  }
}
