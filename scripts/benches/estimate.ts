/** Times what is worked out from a run's counts: its estimates, and then all that is shown of it, at growing sizes. */
import { execFileSync } from 'node:child_process'
import { median } from 'simple-statistics'
import { builtInProfiles, leadProfile } from '../../core/cost/profiles.ts'
import { breakdownFigure } from '../../core/features/charts/breakdown.ts'
import { drawCallFigure, memoryFigure, phoneTimeFigure } from '../../core/features/charts/figures.ts'
import { heatMapOf } from '../../core/features/charts/heat-map.ts'
import { shareFigures } from '../../core/features/charts/lights.ts'
import { csvRowsOf } from '../../core/features/report/csv.ts'
import { diffRuns } from '../../core/features/report/diff.ts'
import { markdownOf } from '../../core/features/report/markdown.ts'
import { diffTables } from '../../core/features/report/tables.ts'
import { adviceFor } from '../../core/run/advice.ts'
import { predictIn, type Run } from '../../core/run/run.ts'
import { parseRun } from '../../core/run/schema.ts'
import { verdictOf } from '../../core/run/verdict.ts'
import type { Result } from '../../core/scene/result.ts'

const REPEATS = 30

/** Each is timed on a fresh copy, so that nothing is remembered from the last. */
function msOf(run: Run, work: (copy: Run) => unknown): number {
  const copy = structuredClone(run)
  const startMs = performance.now()
  work(copy)
  return performance.now() - startMs
}

function estimate(run: Run): unknown {
  return run.results.map((result) => builtInProfiles.map((profile) => predictIn(run, result, profile)))
}

/** A larger run, with each pass repeated `passes` times under new light ids, and each result `results` times. */
function grown(run: Run, passes: number, results: number): Run {
  const copies = (count: number): number[] => [...Array(count).keys()]
  const longer = (result: Result): Result => ({
    ...result,
    passes: copies(passes).flatMap((copy) =>
      result.passes.map((pass) => ({
        ...pass,
        name: `${pass.name} ${copy}`,
        batches: pass.batches.map((batch) => ({ ...batch, lights: batch.lights.map((id) => `${id} ${copy}`) })),
      })),
    ),
  })
  return {
    ...run,
    results: copies(results).flatMap((copy) =>
      run.results.map((each) => ({ ...longer(each), id: `${each.id}-${copy}` })),
    ),
    baselines: run.baselines.map(longer),
  }
}

function benchGrowth(run: Run): void {
  const phone = leadProfile(run.preset)
  const longest = ({ results }: Run): Result => results.reduce((a, b) => (b.passes.length > a.passes.length ? b : a))
  const jobs: Record<string, (copy: Run) => unknown> = {
    verdict: (copy) => verdictOf(copy, phone),
    advice: (copy) => adviceFor(copy, longest(copy), phone),
    bars: (copy) => [
      phoneTimeFigure(copy, phone, copy.preset.budget),
      breakdownFigure(copy, phone),
      drawCallFigure(copy),
      memoryFigure(copy),
    ],
    shares: (copy) => shareFigures(copy, longest(copy), phone),
    'heat map': (copy) => heatMapOf(copy, builtInProfiles),
    reports: (copy) => [markdownOf(copy, ''), csvRowsOf(copy, '')],
    diff: (copy) => diffTables(diffRuns(copy, { ...copy, results: [...copy.results].reverse() }), phone.id),
    'read back': parseRun,
  }
  const sizes = [grown(run, 1, 1), grown(run, 1, 10), grown(run, 30, 1), grown(run, 300, 1)]
  const line = (name: string, cellOf: (sized: Run) => string | number): void =>
    console.log(`  ${name.padEnd(12)}${sizes.map((sized) => String(cellOf(sized)).padStart(12)).join('')}`)
  line('results', ({ results }) => results.length)
  line('most passes', (sized) => longest(sized).passes.length)
  for (const [name, job] of Object.entries(jobs)) line(name, (sized) => `${msOf(sized, job).toFixed(1)} ms`)
}

export function benchEstimate(command: string, args: string[]): void {
  const text = execFileSync(process.execPath, [command, 'compare', ...args, '--no-timing', '--json'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  })
  const run = parseRun(JSON.parse(text))
  const [first, ...later] = Array.from({ length: REPEATS }, () => msOf(run, estimate))
  console.log(`${args.join(' ')} on every phone: median ${median(later).toFixed(1)} ms, first ${first.toFixed(1)} ms`)
  benchGrowth(run)
}
