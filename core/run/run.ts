/** The record of one comparison. Every table, chart and report is drawn from it. */
import type { Finding } from '../base/finding.ts'
import type { LightKind, ShadowMapSize } from '../engines/shared/map-size.ts'
import type { Storage } from '../frame/pass.ts'
import type { Counts, PassWork } from '../frame/work.ts'
import type { Engine } from '../params/quality.ts'
import type { Preset } from '../preset/preset.ts'

/** Measured: the median and its 95% interval. Predicted: the best guess and its 80% range. */
export interface Estimate {
  value: number
  low: number
  high: number
}

export interface Host {
  renderer: string
  software: boolean
  clock: 'gpu-timer' | 'wall'
}

export interface Measured {
  gpuMs: Estimate
  /** Time to issue the frame's GL calls. */
  cpuMs: Estimate
  /** Over `none`, round by round. Null where `none` itself is the result. */
  extraGpuMs: Estimate | null
  samples: { gpuMs: number[]; cpuMs: number[] }
}

/** The milliseconds of a frame that each part of the GPU accounts for. They add up to its best guess. */
export type Breakdown = Record<
  'texture' | 'arithmetic' | 'varyings' | 'fill' | 'bandwidth' | 'geometry' | 'overhead',
  number
>

export type Bottleneck = keyof Breakdown | 'draw-calls'

export type Prediction =
  | { gpu: string; supported: false; reason: string }
  | {
      gpu: string
      supported: true
      gpuMs: Estimate
      cpuMs: Estimate
      /** Over `none` on the same phone. */
      extraGpuMs: Estimate
      extraCpuMs: Estimate
      bottleneck: Bottleneck
      breakdown: Breakdown
      /** The GPU's figures above are one of these, as `phone.heat` says. */
      peak: { gpuMs: Estimate; extraGpuMs: Estimate }
      sustained: { gpuMs: Estimate; extraGpuMs: Estimate }
    }

/** One light's shadow map, as its engine would hold it. */
export interface ShadowMapSummary extends ShadowMapSize {
  /** The light's id. */
  light: string
  kind: LightKind
  /** For each cascade or face that is drawn. Null where it sees no ground. */
  tiles: { casters: number; metresPerTexel: number | null }[]
}

export interface Result {
  /** Its case's. */
  id: string
  technique: string
  /** The quality tier's name, where the technique appears once for each. */
  tier?: string
  /** Whose rules a 3D scene was drawn under. An engine may refuse shadows on a phone that could draw them. */
  engine?: Engine
  /** The one of the run's `baselines` that its extras are taken over. */
  baselineId: string
  /** Null where it was not timed. */
  measured: Measured | null
  /** Its shadow against the reference's, from 0 for none to 1 for the same. Null where it was not scored. */
  looks: number | null
  passes: PassWork[]
  /** The sum of `passes`, with the share of the screen that is drawn on and the mean layers drawn there. */
  counted: Counts & { coverage: number; overdraw: number }
  /** Every texture and shadow map that the frame samples. */
  storages: Storage[]
  estimated: { shadowMapBytes: number; textureBytes: number }
  shadowMaps: ShadowMapSummary[]
  predictions: Prediction[]
}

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
  /** Those about one result have its id as their subject. */
  findings: Finding[]
  /** The cases that were asked for, in order. */
  results: Result[]
  /** `none`, whether or not it was asked for, and after it a `none` for each tier that lights the scene otherwise. */
  baselines: Result[]
  check?: Check
}

/** The frame with no shadow that a result is compared with. */
export function baselineOf({ baselines }: Run, result?: Result): Result {
  return baselines.find(({ id }) => id === result?.baselineId) ?? baselines[0]
}
