/** How long an HTML report takes once the run is in, and its size. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { median } from 'simple-statistics'

const RUNS = 3

/** From the progress line that announces the report until the command has written it and ended. */
async function secondsOf(command: string, args: string[]): Promise<number> {
  const child = spawn(process.execPath, [command, 'compare', '--no-timing', '--force', ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  let startMs = NaN
  child.stderr.on('data', (chunk: Buffer) => chunk.includes('Drawing the report') && (startMs = performance.now()))
  const [status] = (await once(child, 'close')) as [number]
  if (status !== 0) throw new Error(`compare ${args.join(' ')} exited with ${status}`)
  return (performance.now() - startMs) / 1000
}

export async function benchReport(command: string, cases: string[][]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'shadowbench-'))
  const file = join(folder, 'report.html')
  for (const args of cases) {
    const seconds: number[] = []
    while (seconds.length < RUNS) seconds.push(await secondsOf(command, [...args, '--out', file]))
    const size = `${(statSync(file).size / 1e6).toFixed(2)} MB`
    console.log(
      `${args.join(' ')}: median ${median(seconds).toFixed(2)} s, slowest ${Math.max(...seconds).toFixed(2)} s, ${size}`,
    )
  }
  rmSync(folder, { recursive: true })
}
