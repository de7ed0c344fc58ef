/** What the tuner chooses among, and what it learns of each choice. */
import { setParams } from '../../preset/params.ts'
import type { Preset } from '../../preset/preset.ts'
import { tiersOf } from '../../run/cases.ts'
import type { Estimate } from '../../run/run.ts'

/** Parameter paths and their values. */
export type Patch = Record<string, unknown>

export interface Choice {
  technique: string
  patch: Patch
}

/** One technique's settings. A choice takes one patch from each list. */
export interface Space {
  technique: string
  /** Settings that trade one fault for another. A search starts from the first value of each. */
  axes: Patch[][]
  /** Paths among the axes where a larger number costs more and looks rise to one peak, so only neighbours are tried. */
  graded?: string[]
  /** Two paths that may help only together: each value of the first is tried with all of the second, which is cheap to draw. */
  paired?: [string, string]
  /** A graded path that is lowered only where the limits cost looks. */
  lastResort?: string
  /** One setting whose every step costs more. Its looks, too, rise to one peak, which is mostly at the top. */
  ladder: Patch[]
  /** The artist's texture format, then ever coarser ones. Pictures do not show them, so each is a last resort. */
  formats: Patch[]
}

export interface Cost {
  /** Over `none`, on the GPU or the CPU, whichever is more. */
  extraMs: Estimate
  /** The phone on which the high end of that is highest. */
  gpu: string
  /** Shadow maps, and the texture memory over `none`. */
  extraBytes: number
  /** Where it was derived, what a count of this very frame could make of `extraMs.high`. Its memory is exact. */
  doubtMs?: { least: number; most: number }
}

/** Why a choice cannot be shipped: a warning about its picture, or a phone that cannot draw it. */
export interface Fault {
  fault: string
}

export interface Limits {
  ms: number
  bytes: number
}

export interface Evaluator {
  /** May be derived from the count of a similar choice. */
  estimate(choice: Choice): Promise<Cost | Fault>
  count(choice: Choice): Promise<Cost | Fault>
  looks(choice: Choice): Promise<number>
}

/** The share of the tighter limit that a cost takes at the cautious end of its range. Up to 1 fits. */
export function loadOf({ extraMs, extraBytes }: Cost, limits: Limits): number {
  const share = (used: number, limit: number): number => (used > 0 ? used / limit : 0)
  return Math.max(share(extraMs.high, limits.ms), share(extraBytes, limits.bytes))
}

export function keyOf({ technique, patch }: Choice): string {
  return JSON.stringify([technique, Object.entries(patch).sort(([a], [b]) => (a < b ? -1 : 1))])
}

/** The preset with that technique alone, under the one tier that was tuned. */
export function presetWith(preset: Preset, { technique, patch }: Choice): Preset {
  return { ...setParams({ ...preset, tiers: tiersOf(preset).slice(0, 1) }, patch), techniques: [technique] }
}
