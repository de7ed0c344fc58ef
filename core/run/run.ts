/** The record of one comparison. Every table, chart and report is drawn from it. */
import type { Finding } from '../finding.ts'
import type { Preset } from '../preset/preset.ts'
import type { Storage } from '../render/pass.ts'
import type { Counts, PassWork } from '../render/work.ts'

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

export type Bottleneck = 'texture' | 'arithmetic' | 'varyings' | 'fill' | 'bandwidth' | 'geometry' | 'draw-calls'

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
    }

export interface Result {
  id: string
  technique: string
  /** Null where it was not timed. */
  measured: Measured | null
  passes: PassWork[]
  /** The sum of `passes`, with the share of the screen that is drawn on and the mean layers drawn there. */
  counted: Counts & { coverage: number; overdraw: number }
  /** Every texture and shadow map that the frame samples. */
  storages: Storage[]
  estimated: { shadowMapBytes: number; textureBytes: number }
  predictions: Prediction[]
}

export interface Run {
  version: 1
  /** With the inputs' hashes and the profiles used: enough to repeat the run. */
  preset: Preset
  host: Host
  /** Those about one technique have its id as their subject. */
  findings: Finding[]
  /** The techniques that were asked for, in order. */
  results: Result[]
  /** `none`, which every extra is taken over, whether or not it was asked for. */
  baseline: Result
}
