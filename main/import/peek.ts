/** Quick looks at the many files of a project that is searched. What cannot be read holds nothing that is sought. */
import { closeSync, constants, openSync, readSync } from 'node:fs'

/** An id is on a file's first lines, or a few lower after a merge. */
const head = Buffer.alloc(512)

export function unlessUnreadable<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

/** The start of a file's text. It does not wait for a pipe. */
export function headOf(path: string): string {
  const file = unlessUnreadable(() => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK))
  if (file === undefined) return ''
  const length = unlessUnreadable(() => readSync(file, head)) ?? 0
  closeSync(file)
  return head.toString('utf8', 0, length)
}
