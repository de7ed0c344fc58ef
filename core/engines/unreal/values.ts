/** An ini file's values as numbers. */
import { within } from '../../base/errors.ts'
import type { Entry } from '../../formats/settings/unreal-config.ts'
import type { Sourced } from '../shared/tier.ts'

export type Convert = (key: string, text: string) => number

export function converted({ key, value, file }: Entry, convert: Convert): Sourced<number> {
  // Unreal accepts C++ float literals such as 0.5f, and booleans as words.
  const text = value
    .replace(/(?<=\d\.?)f$/i, '')
    .replace(/^(true|on|yes)$/i, '1')
    .replace(/^(false|off|no)$/i, '0')
  return {
    value: within(file ?? 'Unreal', () => convert(key, text)),
    basis: file === null ? 'assumed' : 'read',
    note: `${key}=${value}${file === null ? ", the engine's default" : ''}`,
  }
}
