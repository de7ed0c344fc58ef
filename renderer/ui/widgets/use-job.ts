import { useEffect, useState } from 'preact/hooks'
import { messageOf } from '../../../core/base/errors.ts'

/** Runs a job, and cancels it when the component unmounts or `deps` change. Returns the error message if it fails. */
export function useJob(job: (signal: AbortSignal) => Promise<void>, deps: unknown[]): string | null {
  const [failure, setFailure] = useState<string | null>(null)
  useEffect(() => {
    const controller = new AbortController()
    setFailure(null)
    job(controller.signal).catch((cause: unknown) => {
      if (!controller.signal.aborted) setFailure(messageOf(cause))
    })
    return () => controller.abort()
  }, deps)
  return failure
}
