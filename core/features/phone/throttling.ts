/** Whether a phone slowed as it warmed, from one frame's times early and late. */
import { median } from 'simple-statistics'
import { overlap, summarize, type Estimate } from '../../base/statistics.ts'
import { threeDigits } from '../../base/units.ts'
import type { GpuProfile } from '../../cost/profile.ts'

/** Less than this is within the steps by which an idle GPU's clock wanders. */
const NOTICED_LOSS = 0.08

/** The share of its speed that it kept. Null if it cannot be told to have slowed. */
export function speedKept(earlyMs: number[], lateMs: number[]): Estimate | null {
  const [early, late] = [earlyMs, lateMs].map(summarize)
  const value = early.value / late.value
  if (value > 1 - NOTICED_LOSS || overlap(early, late)) return null
  return { value, low: early.low / late.high, high: early.high / late.low }
}

const NEIGHBOURS = 5

/** What the phones nearest in speed keep through a long game. Fast ones lose the most. */
export function usuallyKept({ rates }: GpuProfile, phones: GpuProfile[]): Estimate {
  const distance = (other: GpuProfile): number => Math.abs(Math.log(other.rates.alu32.value / rates.alu32.value))
  const shares = [...phones]
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, NEIGHBOURS)
    .map(({ sustained }) => sustained)
  return {
    value: median(shares.map(({ value }) => value)),
    low: Math.min(...shares.map(({ low }) => low)),
    high: Math.max(...shares.map(({ high }) => high)),
  }
}

/** A minute shows only the most that a phone keeps, so what was seen caps the usual figure. */
export function sustainedOf(usual: Estimate, seen: Estimate | null): Estimate {
  const capped = (key: keyof Estimate): number => threeDigits(Math.min(usual[key], seen?.[key] ?? 1))
  return { value: capped('value'), low: capped('low'), high: capped('high') }
}
