import { expect, test } from 'vitest'
import { builtInProfiles } from '../../../core/cost/profiles.ts'
import { sideFor } from '../../../core/features/phone/plan.ts'
import { speedKept, sustainedOf, usuallyKept } from '../../../core/features/phone/throttling.ts'

const cool = [10, 10.2, 9.9, 10.1, 10, 9.8, 10.3, 10, 10]

test('a phone that slows is noticed, with its range', () => {
  const kept = speedKept(
    cool,
    cool.map((ms) => ms * 1.25),
  )!
  expect(kept.value).toBeCloseTo(0.8)
  expect([kept.low < 0.8, kept.high > 0.8, kept.high < 1]).toEqual([true, true, true])
})

test.each([
  ['a drift of 3%', cool.map((ms) => ms * 1.03)],
  ['a phone that speeds up', cool.map((ms) => ms * 0.7)],
  ['noise', [9, 14, 9.5, 12, 15, 12, 10, 13, 12]],
])('%s is no throttling', (_, late) => {
  expect(speedKept(cool, late)).toBeNull()
})

test('a minute without slowing does not promise full speed for a long game', () => {
  const fastest = builtInProfiles.reduce((a, b) => (a.rates.alu32.value > b.rates.alu32.value ? a : b))
  const usual = usuallyKept(fastest, builtInProfiles)
  expect(sustainedOf(usual, null).value).toBeLessThan(0.9)
  expect(sustainedOf(usual, { value: 0.3, low: 0.28, high: 0.32 })).toEqual({ value: 0.3, low: 0.28, high: 0.32 })
})

test('a weaker phone gets smaller benchmarks', () => {
  expect([0.2, 3, 10, 400].map(sideFor)).toEqual([1024, 512, 256, 256])
})
