/** A comparison as a phone measured it. The phone's page and the computer both show this. */
import type { Preset } from '../../preset/preset.ts'
import { casesOf } from '../../run/cases.ts'
import { measuredFrom, type Reading } from '../../run/sampling.ts'
import { mostlyCpuBound } from '../../run/wall-clock.ts'
import type { Measured } from '../../scene/result.ts'
import { BASELINE } from '../../techniques/shared/technique.ts'
import type { Timing } from './messages.ts'

export type MeasuredCase = { id: string; title: string } & (
  | { measured: Measured; cpuBound: boolean }
  | { measured: null; reason: string }
)

export function readingsOf(timing: Timing): Reading[] | null {
  return 'readings' in timing ? timing.readings : null
}

/** `timings` has each of the preset's `drawnCases`. */
export function measuredCases(preset: Preset, timings: Timing[]): MeasuredCase[] {
  const timingOf = (id: string): Timing => timings.find((timing) => timing.id === id)!
  return casesOf(preset).map(({ id, title, technique, drawnAs, baselineId }) => {
    const own = timingOf(drawnAs)
    if ('reason' in own) return { id, title, measured: null, reason: own.reason }
    const bare = technique === BASELINE ? null : readingsOf(timingOf(baselineId))
    return { id, title, measured: measuredFrom(own.readings, bare), cpuBound: mostlyCpuBound(own.readings) }
  })
}
