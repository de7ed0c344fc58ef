/** Whether a phone slowed as it warmed, from one frame's times early and late. */
import { median } from 'simple-statistics'
import { overlap, summarize, type Estimate } from '../../base/statistics.ts'
import { threeDigits } from '../../base/units.ts'
import type { GpuProfile } from '../../cost/profile.ts'

/** A smaller loss of speed is within the normal variation of a GPU's clock. */
const MIN_LOSS = 0.08

/** The share of its speed that the phone kept. Null if it did not measurably slow. */
export function speedKept(earlyMs: number[], lateMs: number[]): Estimate | null {
  const [early, late] = [earlyMs, lateMs].map(summarize)
  const value = early.value / late.value
  if (value > 1 - MIN_LOSS || overlap(early, late)) return null
  return { value, low: early.low / late.high, high: early.high / late.low }
}

const NEIGHBOURS = 5

/** The share of speed that the phones closest in ALU rate sustain through a long game. Fast phones lose the most. */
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

/** A one-minute test gives only an upper bound on sustained speed, so the measurement caps the usual figure. */
export function sustainedOf(usual: Estimate, seen: Estimate | null): Estimate {
  const capped = (key: keyof Estimate): number => threeDigits(Math.min(usual[key], seen?.[key] ?? 1))
  return { value: capped('value'), low: capped('low'), high: capped('high') }
}
