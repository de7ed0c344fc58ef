import { median } from 'simple-statistics'

/** Measured: the median and its 95% interval. Predicted: the best guess and its 80% range. */
export interface Estimate {
  value: number
  low: number
  high: number
}

/** With fewer samples, even their whole range holds the true median less than 95% of the time. */
export const SAMPLES_FOR_INTERVAL = 6

/** How many samples at each end lie outside a 95% interval for the median, whatever their distribution. */
function samplesOutside(count: number): number {
  let [outside, tail, logChance] = [0, 0, -count * Math.LN2]
  for (let below = 0; below < count / 2; below++) {
    tail += Math.exp(logChance)
    if (tail > 0.025) break
    outside = below
    logChance += Math.log((count - below) / (below + 1))
  }
  return outside
}

/** The median and its 95% interval by order statistics. For very few samples, their whole range. */
export function summarize(samples: number[]): Estimate {
  const sorted = [...samples].sort((a, b) => a - b)
  const outside = samplesOutside(sorted.length)
  return { value: median(sorted), low: sorted[outside], high: sorted[sorted.length - 1 - outside] }
}

export function overlap(a: Estimate, b: Estimate): boolean {
  return a.low <= b.high && b.low <= a.high
}
