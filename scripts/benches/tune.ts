/** Times `tune` from command to result, and compares its winners with those of an exhaustive search. */
import { spawnSync } from 'node:child_process'
import type { Tuned } from '../../core/features/tune/tune.ts'

function tune(command: string, args: string[]): { tuned: Tuned; seconds: number } {
  const startMs = performance.now()
  const { stdout, stderr, status } = spawnSync(process.execPath, [command, 'tune', ...args, '--json'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  })
  // 1 is for a budget that nothing fits.
  if (status !== 0 && status !== 1) throw new Error(stderr)
  return { tuned: JSON.parse(stdout) as Tuned, seconds: (performance.now() - startMs) / 1000 }
}

/** Each case is the arguments of one tuning. */
export function benchTune(command: string, cases: string[][]): void {
  for (const args of cases) {
    console.log(`\ntune ${args.join(' ')}`)
    const [found, exhaustive] = [[], ['--exhaustive']].map((more) => {
      const { tuned, seconds } = tune(command, [...args, ...more])
      const { best, effort } = tuned
      console.log(
        `  ${(more.length > 0 ? 'exhaustive' : 'search').padEnd(11)}${seconds.toFixed(1).padStart(6)} s, ` +
          `${effort.counted} counted, ${effort.scored} scored: ${best ? `${best.technique} ${best.looks}` : 'nothing fits'}`,
      )
      return best?.looks ?? 0
    })
    if (exhaustive > 0)
      console.log(`  ${(100 * (1 - found / exhaustive)).toFixed(2)}% short of the exhaustive search's score`)
  }
}
