/** Bad input or usage. The message names the file or option and the cause, and is shown to the user as it is. */
export class InputError extends Error {
  override name = 'InputError'
}

/** There is no browser or GPU that can do the work. */
export class HostError extends Error {
  override name = 'HostError'
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
