/** Times one run of the command, and watches its memory. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { sumOf } from '../../core/base/lists.ts'
import { treeMiB } from './compare.ts'

export const LIMIT_MS = 1000 * Number(process.env.SHADOWBENCH_BENCH_SECONDS ?? 120)
const POLL_MS = 200

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`

/** Returns a function that stops watching and gives the peak as text. Memory is only measured on Linux. */
export function watchMemory(pids: number[]): () => string {
  if (process.platform !== 'linux') return () => 'memory unknown'
  let peakMiB = 0
  const look = (): number => (peakMiB = Math.max(peakMiB, sumOf(pids, treeMiB)))
  const poll = setInterval(look, POLL_MS)
  return () => (clearInterval(poll), `${Math.round(peakMiB)} MiB`)
}

export async function timeCommand(command: string, args: string[], cwd: string): Promise<string> {
  const startMs = performance.now()
  const child = spawn(process.execPath, [command, ...args], {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: LIMIT_MS,
  })
  const peak = watchMemory([child.pid!])
  const [said, [status]] = await Promise.all([text(child.stderr), once(child, 'close')])
  const figures = `${seconds(performance.now() - startMs)}, ${peak()}`
  if (child.killed) return `${figures}, stopped unfinished`
  // 1 is for a budget or a check that is not met.
  return status <= 1 ? figures : `${figures}, exit status ${status}: ${said.trim().split('\n').at(-1)}`
}
