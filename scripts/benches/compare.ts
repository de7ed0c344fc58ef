/** Times `compare` from command to result, and checks that its measurements repeat. */
import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { median } from 'simple-statistics'
import type { Run } from '../../core/run/run.ts'

const RUNS = 5
const POLL_MS = 50

function procFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8')
  } catch {
    // The process has just ended.
    return ''
  }
}

/** Proportional set size, in which a page that processes share counts once. */
export function treeMiB(root: number): number {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name))
  const parents = pids.map((pid) => /^PPid:\s*(\d+)/m.exec(procFile(pid, 'status'))?.[1])
  const tree = [String(root)]
  for (const parent of tree) tree.push(...pids.filter((_, i) => parents[i] === parent))
  return tree.reduce(
    (sum, pid) => sum + Number(/^Pss:\s*(\d+)/m.exec(procFile(pid, 'smaps_rollup'))?.[1] ?? 0) / 1024,
    0,
  )
}

async function compare(
  command: string,
  args: string[],
  watch?: (pid: number) => void,
): Promise<{ run: Run; seconds: number }> {
  const startMs = performance.now()
  const running = promisify(execFile)(process.execPath, [command, 'compare', ...args, '--json'], { maxBuffer: 2 ** 28 })
  const poll = watch && setInterval(watch, POLL_MS, running.child.pid!)
  const { stdout } = await running.finally(() => clearInterval(poll))
  return { seconds: (performance.now() - startMs) / 1000, run: JSON.parse(stdout) as Run }
}

/** Each case is the arguments of one comparison. Memory has a run of its own, since watching it takes time. */
export async function benchCompare(command: string, cases: string[][]): Promise<void> {
  for (const args of cases) {
    const runs = []
    while (runs.length < RUNS) runs.push(await compare(command, args))
    let peakMiB = 0
    const canWatch = process.platform === 'linux'
    if (canWatch) await compare(command, args, (pid) => (peakMiB = Math.max(peakMiB, treeMiB(pid))))
    const seconds = runs.map((each) => each.seconds)
    const [{ run: first }] = runs
    console.log(`\ncompare ${args.join(' ')}\n${first.host.renderer}, ${first.host.clock}`)
    console.log(
      `command to result: median ${median(seconds).toFixed(2)} s, slowest ${Math.max(...seconds).toFixed(2)} s`,
    )
    if (canWatch) console.log(`peak memory of all processes: ${Math.round(peakMiB)} MiB`)
    for (const [i, { id, measured }] of first.results.entries()) {
      if (!measured) continue
      const times = runs.map(({ run }) => run.results[i].measured!.gpuMs.value)
      const apart = (100 * (Math.max(...times) - Math.min(...times))) / median(times)
      console.log(
        `  ${id.padEnd(18)}${median(times).toFixed(3).padStart(10)} ms, ${RUNS} runs within ${apart.toFixed(2)}%`,
      )
    }
  }
}
