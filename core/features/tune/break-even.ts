/** How many tiles or sprites a choice fits, by counting the scene at other sizes. */

export interface Bracket {
  /** The largest size that was counted and fits. Null if not even the least does. */
  fitsUpTo: number | null
  /** The smallest larger size that was counted and does not. Null if the most still fits. */
  failsAt: number | null
}

export interface Sizes {
  least: number
  start: number
  most: number
}

/** Finer than this is lost in the estimate's range. */
const CLOSE_ENOUGH = 1.02

/** `loadAt` gives the share of the budget that a size takes. It is nearly a straight line, so secants find it soon. */
export async function breakEven(
  loadAt: (size: number) => Promise<number>,
  { least, start, most }: Sizes,
  maxProbes: number,
): Promise<Bracket> {
  const bracket: Bracket = { fitsUpTo: null, failsAt: null }
  let [size, last] = [start, { size: 0, load: 0 }]
  for (let probes = 0; probes <= maxProbes; probes++) {
    const load = await loadAt(size)
    bracket[load <= 1 ? 'fitsUpTo' : 'failsAt'] = size
    const { fitsUpTo, failsAt } = bracket
    const [low, high] = [fitsUpTo === null ? least : fitsUpTo + 1, failsAt === null ? most : failsAt - 1]
    if (low > high || (fitsUpTo && failsAt && failsAt <= fitsUpTo * CLOSE_ENOUGH)) break
    const slope = (load - last.load) / (size - last.size)
    const crossing = slope > 0 && slope < Infinity ? size + (1 - load) / slope : NaN
    last = { size, load }
    // Aimed a little past the crossing, so that the bracket closes from both sides.
    const aim = crossing * CLOSE_ENOUGH ** (load <= 1 ? 0.4 : -0.4)
    const blind = failsAt === null ? high : fitsUpTo === null ? low : (low + high) / 2
    size = Math.min(high, Math.max(low, Math.floor(Number.isNaN(aim) ? blind : aim)))
  }
  return bracket
}
