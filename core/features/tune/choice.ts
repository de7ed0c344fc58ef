/** The tuner's basic types: a choice of technique and settings, its cost, and how it is evaluated. */
import type { Patch } from '../../base/finding.ts'
import type { Estimate } from '../../base/statistics.ts'
import { setParams } from '../../preset/params.ts'
import type { Preset } from '../../preset/preset.ts'
import { heldReach, tiersOf } from '../../run/cases.ts'
import type { SearchSpace } from '../../techniques/shared/search-space.ts'

export interface Choice {
  technique: string
  patch: Patch
}

export interface Cost {
  /** The time added over `none`, on the GPU or the CPU, whichever is more. */
  extraMs: Estimate
  /** The phone on which the high end of that is highest. */
  gpu: string
  /** Shadow maps, and the texture memory over `none`. */
  extraBytes: number
  /**
   * Present when the cost was scaled from a similar frame and not counted: the bounds within which a count would put
   * `extraMs.high`. Memory is exact either way.
   */
  boundsMs?: { min: number; max: number }
}

/** Why a choice cannot be shipped: a warning about its picture, or a phone that cannot draw it. */
export interface Fault {
  fault: string
}

export interface BudgetLimits {
  ms: number
  bytes: number
}

export interface Evaluator {
  /** The cost, possibly scaled from the counts of a similar choice, which avoids drawing the frame. */
  estimate(choice: Choice): Promise<Cost | Fault>
  /** The cost from this choice's own frame, drawn and counted on the GPU. */
  count(choice: Choice): Promise<Cost | Fault>
  looks(choice: Choice): Promise<number>
}

/**
 * The share of the budget that a cost uses, in time or memory, whichever is larger. Time is taken at the high end of
 * its range. A load of up to 1 fits.
 */
export function loadOf({ extraMs, extraBytes }: Cost, limits: BudgetLimits): number {
  const share = (used: number, limit: number): number => (used > 0 ? used / limit : 0)
  return Math.max(share(extraMs.high, limits.ms), share(extraBytes, limits.bytes))
}

export function keyOf({ technique, patch }: Choice): string {
  return JSON.stringify([technique, Object.entries(patch).sort(([a], [b]) => (a < b ? -1 : 1))])
}

/** The preset with that technique alone, under the one tier that was tuned. Another shadow distance keeps the view. */
export function presetWith(preset: Preset, { technique, patch }: Choice): Preset {
  const view = preset.scene === 'model' && 'quality.distance' in patch ? { 'camera.reach': heldReach(preset) } : {}
  return {
    ...setParams({ ...preset, tiers: tiersOf(preset).slice(0, 1) }, { ...view, ...patch }),
    techniques: [technique],
  }
}

/** A search space, with the id of the technique that offered it. */
export interface TechniqueSpace extends SearchSpace {
  technique: string
}
