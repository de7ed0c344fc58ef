import { expect, test } from 'vitest'
import { formatBytes, formatCount, formatExtra, formatMs, formatRange } from '../../../core/base/units.ts'

test('times keep three digits', () => {
  expect([0, 0.0001, -0.0001, 0.4321, 9.999, 16.66, 1250.4].map(formatMs)).toEqual([
    '0 ms',
    '0.000 ms',
    '0.000 ms',
    '0.432 ms',
    '10.0 ms',
    '16.7 ms',
    '1,250 ms',
  ])
})

test.each([
  [0.81, 0.58, 1.23, '0.8 ms (0.6 to 1.2)'],
  [0.123, 0.061, 0.31, '0.12 ms (0.06 to 0.31)'],
  [18.3, 11.2, 30.4, '18 ms (11 to 30)'],
  [6.2131, 6.2092, 6.2158, '6.213 ms (6.209 to 6.216)'],
  [0.001, -1, 3, '0.0 ms (-1.0 to 3.0)'],
  [0, 0, 0, '0 ms'],
])('a range shows the digits that it is good for (%d)', (value, low, high, text) => {
  expect(formatRange({ value, low, high })).toBe(text)
})

test('an extra carries its sign', () => {
  expect(formatExtra({ value: 2, low: 1, high: 4 })).toBe('+2.0 ms (1.0 to 4.0)')
  expect(formatExtra({ value: -2, low: -4, high: -1 })).toBe('-2.0 ms (-4.0 to -1.0)')
})

test('bytes are binary', () => {
  expect([0, 72, 349_525, 1024 ** 2 - 1, 5_592_404, 16 * 1024 ** 2].map(formatBytes)).toEqual([
    '0 B',
    '72 B',
    '341 KiB',
    '1.00 MiB',
    '5.33 MiB',
    '16 MiB',
  ])
})

test('counts are exact below a million', () => {
  expect([1, 48_210, 999_999, 12_440_000].map(formatCount)).toEqual(['1', '48,210', '999,999', '12.4 M'])
})
