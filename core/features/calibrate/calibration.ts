import type { Estimate } from '../../base/statistics.ts'
import type { PassWork } from '../../frame/work.ts'
import type { Host } from '../../scene/result.ts'

/** What one GPU did with the benchmarks. A profile is fitted to it. */
export interface Calibration {
  host: Host
  maxTextureSize: number
  results: { name: string; passes: PassWork[]; gpuMs: Estimate; cpuMs: Estimate }[]
}
