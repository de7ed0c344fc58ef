/** What the readers of engine settings share. */
import { InputError } from '../../base/errors.ts'

export interface EngineFile {
  name: string
  text: string
}

export function unexpected(key: string, text: string | undefined, expected: string): InputError {
  if (text === undefined) return new InputError(`${key} is missing; the file may be cut off`)
  return new InputError(`${key} is "${text.slice(0, 80)}"; expected ${expected}`)
}

export function numberOf(key: string, text: string | undefined, { min = 0, max = Infinity } = {}): number {
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text ?? '') ? Number(text) : NaN
  if (value >= min && value <= max) return value
  throw unexpected(key, text, max < Infinity ? `a number from ${min} to ${max}` : `a number, ${min} or more`)
}

export function wholeOf(key: string, text: string | undefined, range?: { min?: number; max?: number }): number {
  const value = numberOf(key, text, range)
  if (!Number.isInteger(value)) throw unexpected(key, text, 'a whole number')
  return value
}

/** What an engine's enumeration stands for, by its number. */
export function choiceOf<const Value>(key: string, text: string | undefined, choices: Record<number, Value>): Value {
  const value = /^\d+$/.test(text ?? '') ? choices[Number(text)] : undefined
  if (value === undefined) throw unexpected(key, text, `one of ${Object.keys(choices).join(', ')}`)
  return value
}

export function entriesLike(pattern: RegExp, entries: Iterable<[string, string]>): Record<string, string> {
  return Object.fromEntries([...entries].filter(([key]) => pattern.test(key)))
}
