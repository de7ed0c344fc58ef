/**
 * Calibrates this GPU, then compares the profile's predictions with measurements of scenes that it was not fitted to.
 */
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { median, quantile } from 'simple-statistics'
import type { GpuProfile } from '../../core/cost/profile.ts'
import type { Run } from '../../core/run/run.ts'
import type { ValidationScene } from './scenes.ts'

export interface GpuRow {
  /** Index of its scene. */
  scene: number
  input: string
  technique: string
  predicted: number
  low: number
  high: number
  measured: number
}

export interface GpuValidation {
  profile: GpuProfile
  calibrationSeconds: number
  rows: GpuRow[]
}

/** Closer than this, the order of two times does not matter. */
const DISTINCT = 1.15

/** Null on a software renderer, which says nothing of a GPU. */
export function validateGpu(command: string, scenes: ValidationScene[]): GpuValidation | null {
  const folder = mkdtempSync(join(tmpdir(), 'shadowbench-'))
  const shadowbench = (...args: string[]): unknown =>
    JSON.parse(
      execFileSync(process.execPath, [command, ...args, '--json'], {
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
        stdio: 'pipe',
      }),
    )
  try {
    const file = join(folder, 'profile.json')
    const startMs = performance.now()
    const profile = shadowbench('calibrate', '--out', file) as GpuProfile
    const calibrationSeconds = (performance.now() - startMs) / 1000
    if (/draws in software/.test(profile.sources.fine.note)) return null
    const rows = scenes.flatMap(({ input, params }, scene) => {
      console.error(`${scene + 1} of ${scenes.length}: ${basename(input)}`)
      const settings = Object.entries(params).flatMap(([path, value]) => ['--set', `${path}=${JSON.stringify(value)}`])
      const run = shadowbench('compare', '--no-looks', input, '--gpu', file, ...settings) as Run
      return run.results.map((result): GpuRow => {
        const [prediction] = result.predictions
        if (!prediction.supported) throw new Error(prediction.reason)
        const { value: predicted, low, high } = prediction.gpuMs
        return {
          scene,
          input: basename(input),
          technique: result.technique,
          predicted,
          low,
          high,
          measured: result.measured!.gpuMs.value,
        }
      })
    })
    return { profile, calibrationSeconds, rows }
  } finally {
    rmSync(folder, { recursive: true })
  }
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`
}

function orderedShare(pairs: [GpuRow, GpuRow][]): string {
  const distinct = pairs.filter(([slow, fast]) => slow.measured > DISTINCT * fast.measured)
  return `${percent(distinct.filter(([slow, fast]) => slow.predicted > fast.predicted).length / distinct.length)} of ${distinct.length}`
}

export function gpuReport(rows: GpuRow[]): string {
  const errorsOf = (some: GpuRow[]): number[] =>
    some.map(({ predicted, measured }) => Math.abs(predicted / measured - 1))
  const line = (name: string, some: GpuRow[]): string =>
    `  ${name.padEnd(18)}${String(some.length).padStart(4)} cases, median ${percent(median(errorsOf(some)))}, ` +
    `90th percentile ${percent(quantile(errorsOf(some), 0.9))}, worst ${percent(Math.max(...errorsOf(some)))}`
  const pairs = rows.flatMap((a) => rows.map((b): [GpuRow, GpuRow] => [a, b]))
  const techniques = [...new Set(rows.map(({ technique }) => technique))]
  return [
    line('all', rows),
    ...techniques.map((name) =>
      line(
        name,
        rows.filter(({ technique }) => technique === name),
      ),
    ),
    `  right order: ${orderedShare(pairs)} pairs that differ by over 15%, and ${orderedShare(pairs.filter(([a, b]) => a.scene === b.scene))} within one scene`,
    `  inside the stated range: ${percent(rows.filter(({ low, high, measured }) => low <= measured && measured <= high).length / rows.length)}`,
  ].join('\n')
}
