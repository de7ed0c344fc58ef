/** Finds how many tiles or sprites fit the budget under one choice, by counting the scene at other sizes. */

export interface Bracket {
  /** The largest size that was counted and fits. Null if none did. */
  fitsUpTo: number | null
  /** The smallest size that was counted and does not fit. Null if all did. */
  failsAt: number | null
}

export interface Sizes {
  min: number
  start: number
  max: number
}

/** The search stops once the bracket's ends are within this ratio, which is well inside the estimate's own range. */
const TOLERANCE_RATIO = 1.02

/**
 * A bracketed secant search. `loadAt` gives the share of the budget that a size takes, which is nearly linear, so few
 * probes are needed.
 */
export async function breakEven(
  loadAt: (size: number) => Promise<number>,
  { min, start, max }: Sizes,
  maxProbes: number,
): Promise<Bracket> {
  const bracket: Bracket = { fitsUpTo: null, failsAt: null }
  let [size, last] = [start, { size: 0, load: 0 }]
  for (let probes = 0; probes <= maxProbes; probes++) {
    const load = await loadAt(size)
    bracket[load <= 1 ? 'fitsUpTo' : 'failsAt'] = size
    const { fitsUpTo, failsAt } = bracket
    const [low, high] = [fitsUpTo === null ? min : fitsUpTo + 1, failsAt === null ? max : failsAt - 1]
    if (low > high || (fitsUpTo && failsAt && failsAt <= fitsUpTo * TOLERANCE_RATIO)) break
    const slope = (load - last.load) / (size - last.size)
    const crossing = slope > 0 && slope < Infinity ? size + (1 - load) / slope : NaN
    last = { size, load }
    // Aimed a little past the crossing, so that the bracket closes from both sides.
    const aim = crossing * TOLERANCE_RATIO ** (load <= 1 ? 0.4 : -0.4)
    const fallback = failsAt === null ? high : fitsUpTo === null ? low : (low + high) / 2
    size = Math.min(high, Math.max(low, Math.floor(Number.isNaN(aim) ? fallback : aim)))
  }
  return bracket
}
