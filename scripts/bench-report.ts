/** What an HTML report adds to `compare`, and its size. */
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { median } from 'simple-statistics'

const PAIRS = 5

export function benchReport(command: string, cases: string[][]): void {
  const folder = mkdtempSync(join(tmpdir(), 'shadowbench-'))
  const file = join(folder, 'report.html')
  const secondsOf = (args: string[]): number => {
    const startMs = performance.now()
    execFileSync(process.execPath, [command, 'compare', '--no-timing', '--force', ...args], { stdio: 'ignore' })
    return (performance.now() - startMs) / 1000
  }
  for (const args of cases) {
    const extras = Array.from({ length: PAIRS }, () => secondsOf([...args, '--out', file]) - secondsOf(args))
    const range = `${Math.min(...extras).toFixed(2)} to ${Math.max(...extras).toFixed(2)}`
    const size = `${(statSync(file).size / 1e6).toFixed(2)} MB`
    console.log(`${args.join(' ')}: the report adds ${median(extras).toFixed(2)} s (${range}), and is ${size}`)
  }
  rmSync(folder, { recursive: true })
}
