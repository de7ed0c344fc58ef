import { useEffect, useState } from 'preact/hooks'
import { messageOf } from '../../../core/base/errors.ts'

/** Runs a job until its component goes or `causes` change, which cancels it. Gives the reason if it fails. */
export function useJob(job: (signal: AbortSignal) => Promise<void>, causes: unknown[]): string | null {
  const [failure, setFailure] = useState<string | null>(null)
  useEffect(() => {
    const controller = new AbortController()
    setFailure(null)
    job(controller.signal).catch((cause: unknown) => {
      if (!controller.signal.aborted) setFailure(messageOf(cause))
    })
    return () => controller.abort()
  }, causes)
  return failure
}
