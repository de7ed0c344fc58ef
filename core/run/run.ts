/** The record of one comparison. Every table, chart and report is drawn from it. */
import type { Finding } from '../base/finding.ts'
import { predict } from '../cost/predict.ts'
import type { GpuProfile } from '../cost/profile.ts'
import type { Preset } from '../preset/preset.ts'
import type { Host, Prediction, Result } from '../scene/result.ts'
import { conditionsOf } from './cases.ts'

/** How a run stood against the limits that `compare` was given. */
export interface Check {
  /** Time and memory are the extra over `none`. Draw calls are the whole frame's. */
  limits: { ms?: number; mib?: number; draws?: number }
  /** `gpus` is empty for a limit that is the same on every phone. */
  failures: { result: string; limit: 'ms' | 'mib' | 'draws' | 'support'; gpus: string[]; message: string }[]
}

export interface Run {
  version: 1
  /** With the inputs' hashes and the profiles used: enough to repeat the run. */
  preset: Preset
  host: Host
  /** A finding about one result has that result's id as its subject. */
  findings: Finding[]
  /** The cases that were asked for, in order. */
  results: Result[]
  /**
   * The results with no shadow: `none`, whether or not it was asked for, then one for each tier with other
   * lighting or conditions.
   */
  baselines: Result[]
  check?: Check
}

/** The frame with no shadow that a result is compared with. */
export function baselineOf({ baselines }: Run, result?: Result): Result {
  return baselines.find(({ id }) => id === result?.baselineId) ?? baselines[0]
}

/** For one of a run's results, on any phone, under the conditions of its tier. */
export function predictIn(run: Run, result: Result, profile: GpuProfile): Prediction {
  return predict(result, baselineOf(run, result), profile, conditionsOf(run.preset, profile, result))
}
