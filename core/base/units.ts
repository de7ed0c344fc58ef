/** Formats figures for display, with no more digits than their precision justifies. */
import type { Estimate } from './statistics.ts'

export const MIB = 2 ** 20

/** Below a microsecond no clock here means anything. */
const MAX_MS_DECIMALS = 3

/** The decimals that show `size` to so many significant digits. */
function decimalsFor(size: number, digits: number, maxDecimals: number): number {
  if (size === 0) return 0
  // Rounded first, so that 9.99 to two digits is 10 and not 10.0.
  const magnitude = Math.floor(Math.log10(Math.abs(Number(size.toPrecision(digits)))))
  return Math.min(maxDecimals, Math.max(0, digits - 1 - magnitude))
}

function fixed(value: number, decimals: number): string {
  const [whole, fraction] = Math.abs(value).toFixed(decimals).split('.')
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, ',') + (fraction ? `.${fraction}` : '')
  return value < 0 && /[1-9]/.test(digits) ? `-${digits}` : digits
}

export function threeDigits(value: number): number {
  return Number(value.toPrecision(3))
}

/** `0.432 ms`, `16.7 ms`, `1,250 ms`. */
export function formatMs(ms: number): string {
  return `${fixed(ms, decimalsFor(ms, 3, MAX_MS_DECIMALS))} ms`
}

/** The narrower the range, the more digits: `1.8 ms (1.1 to 3.0)`, but `6.213 ms (6.209 to 6.220)`. */
export function formatRange({ value, low, high }: Estimate): string {
  if (low === high) return formatMs(value)
  const width = high - low
  const size = Math.max(Math.abs(value), width / 10)
  const decimals = Math.max(
    decimalsFor(width, 1, MAX_MS_DECIMALS),
    decimalsFor(size, size < 0.3 || size >= 1 ? 2 : 1, MAX_MS_DECIMALS),
  )
  return `${fixed(value, decimals)} ms (${fixed(low, decimals)} to ${fixed(high, decimals)})`
}

/** A range that is added to something: `+0.8 ms (0.6 to 1.2)`. */
export function formatExtra(extra: Estimate): string {
  const range = formatRange(extra)
  return range.startsWith('-') ? range : `+${range}`
}

/** `72 B`, `341 KiB`, `5.33 MiB`, `16 MiB`. */
export function formatBytes(bytes: number): string {
  const units = ['B', 'KiB', 'MiB', 'GiB']
  let step = 0
  while (step < units.length - 1 && Math.round(Math.abs(bytes) / 1024 ** step) >= 1024) step++
  const size = bytes / 1024 ** step
  return `${fixed(size, Number.isInteger(size) ? 0 : decimalsFor(size, 3, 2))} ${units[step]}`
}

/** Exact below a million: `762`, `48,210`, `12.4 M`. */
export function formatCount(count: number): string {
  if (Math.abs(count) < 1e6) return fixed(count, 0)
  return `${fixed(count / 1e6, decimalsFor(count / 1e6, 3, 2))} M`
}

/** `1 pass`, `4 passes`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`
}

/** `4.88 mm`, `19.5 mm`, `1.20 m`. */
export function formatLength(metres: number): string {
  const [size, unit] = metres >= 0.9995 ? [metres, 'm'] : [metres * 1000, 'mm']
  return `${fixed(size, decimalsFor(size, 3, 3))} ${unit}`
}

/** `25%`, `3.1%`, `0.05%`. A share above zero is never rounded to 0%. */
export function formatShare(fraction: number): string {
  const percent = fraction * 100
  return percent > 0 && percent < 0.005 ? '<0.01%' : `${fixed(percent, decimalsFor(percent, 2, 2))}%`
}
