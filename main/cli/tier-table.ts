/** Quality tiers side by side, with every value marked as read, assumed or set. */
import { valueWords, type Tier } from '../../core/engines/shared/tier.ts'
import type { Preset } from '../../core/preset/preset.ts'
import { tiersOf } from '../../core/run/cases.ts'
import { tierCellOf, tierRowsOf } from '../../core/run/tier-rows.ts'
import { printable, table } from './terminal.ts'

const MARKS = { read: '', assumed: ' *', set: ' (set)' }

export function tierTable(preset: Preset): string {
  const tiers = tiersOf(preset)
  if (tiers.length === 0) return ''
  const textOf = (tier: Tier, path: string): string => {
    const cell = tierCellOf(preset, tier, path)
    return cell ? valueWords(cell.value) + MARKS[cell.basis] : ''
  }
  const head = ['', ...tiers.map(({ name, android }) => printable(`${name}${android ? ' (Android)' : ''}`))]
  const rows = tierRowsOf(preset).map(({ path }) => [path, ...tiers.map((tier) => textOf(tier, path))])
  return `Tiers as read; * is assumed, and --json says why\n${table(head, rows)}`
}
