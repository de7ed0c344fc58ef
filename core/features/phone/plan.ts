/** How much a phone is asked to do, so that a weak one is done in about a minute. */
import type { Pass } from '../../frame/pass.ts'
import { viewParams } from '../../params/view.ts'
import type { SamplingRules } from '../../run/sampling.ts'
import { screenPass } from '../../scene/screen-pass.ts'
import { drawAll, grid, loadMaterial, noiseTexture } from '../calibrate/loads.ts'
import { BENCHMARK_SIDES, type PhoneReport } from './messages.ts'

/** A phone's GPU idles at a fraction of its clock. */
export const WARM_UP_MS = 1500
export const REFERENCE_READINGS = 9
/** A slower frame would take over five seconds of the run. */
export const MAX_FRAME_MS = 500
/**
 * The coarsest usable clock resolution. Browsers that resist fingerprinting tick every 16 ms or more, and each reading
 * would take a second.
 */
export const MAX_CLOCK_STEP_MS = 2.5

export const BENCHMARK_RULES: SamplingRules = { warmUpMs: 0, minRounds: 3, settledRounds: 9, timeLimitMs: 20_000 }
export const CASE_RULES: SamplingRules = { warmUpMs: 0, minRounds: 3, settledRounds: 15, timeLimitMs: 12_000 }

/** Most benchmarks cost about what the reference does, and a reading takes this long however light its frame. */
const MAX_REFERENCE_MS = 25

/** Timed again and again, to see whether the phone slows. It loads texturing, arithmetic and blending together. */
export function referenceFrame(side: number): Pass[] {
  const material = loadMaterial({ texture: noiseTexture(side / 2, false), taps: 4, fragmentMads: 16 })
  const view = viewParams.parse({ screen: [side, side] })
  return [screenPass(view, [drawAll(grid({ layers: 4 }), material)])]
}

/** The largest side that the phone has time for, from the reference frame's time at the smallest. */
export function sideFor(smallestMs: number): PhoneReport['side'] {
  return (
    BENCHMARK_SIDES.findLast((side) => smallestMs * (side / BENCHMARK_SIDES[0]) ** 2 <= MAX_REFERENCE_MS) ??
    BENCHMARK_SIDES[0]
  )
}
