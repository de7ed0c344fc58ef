/** Quality tiers side by side, with every value marked as read, assumed or set. */
import { valueWords, type Tier } from '../../core/engines/shared/tier.ts'
import { getParam } from '../../core/preset/params.ts'
import type { Preset } from '../../core/preset/preset.ts'
import { printable, table } from './terminal.ts'

/** `preset` holds what the user has set over the tiers' values. */
export function tierTable(tiers: Tier[], preset?: Preset): string {
  if (tiers.length === 0) return ''
  const keys = [...new Set(tiers.flatMap(({ values }) => values.map(({ key }) => key)))]
  const cellOf = ({ values }: Tier, key: string): string => {
    if (preset?.overrides.includes(key)) return `${valueWords(getParam(preset, key))} (set)`
    const found = values.find((value) => value.key === key)
    return found ? `${valueWords(found.value)}${found.basis === 'assumed' ? ' *' : ''}` : ''
  }
  const head = ['', ...tiers.map(({ name, android }) => printable(`${name}${android ? ' (Android)' : ''}`))]
  const rows = keys.map((key) => [key, ...tiers.map((tier) => cellOf(tier, key))])
  return `Tiers as read; * is assumed, and --json says why\n${table(head, rows)}`
}
