import { threeDigits } from '../../../core/base/units.ts'

/**
 * A number as people type it: `0,5` is a half and `1,000` a thousand. Anything else is passed on as text, for the
 * parameter's own check to refuse by name.
 */
export function typedNumber(text: string): number | string {
  const bare = text.replace(/\s/g, '').replace('−', '-')
  const grouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(bare)
  const value = Number(grouped ? bare.replaceAll(',', '') : bare.replace(',', '.'))
  return bare !== '' && Number.isFinite(value) ? value : text
}

/** Shows a short number exactly, as it was typed. A long one, as from a drag or a file, is rounded. */
export function shownNumber(value: number): string {
  const exact = String(value)
  return exact.length <= 9 ? exact : String(Math.abs(value) >= 1000 ? Math.round(value) : threeDigits(value))
}
