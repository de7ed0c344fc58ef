/** An engine's quality tiers side by side, with every value marked as read, assumed or set. */
import type { VNode } from 'preact'
import { ENGINES } from '../../../core/engines/engines.ts'
import { valueWords, type Tier } from '../../../core/engines/shared/tier.ts'
import { API_NAMES, type Api } from '../../../core/params/conditions.ts'
import type { ParamInfo } from '../../../core/params/describe.ts'
import type { EngineId } from '../../../core/params/quality.ts'
import type { Preset } from '../../../core/preset/preset.ts'
import { tiersOf } from '../../../core/run/cases.ts'
import { tierCellOf, tierRowsOf } from '../../../core/run/tier-rows.ts'
import { wordsFor } from '../widgets/words.ts'

interface TierTableProps {
  preset: Preset
  chosen?: string
  onPick: (tier: string) => void
}

const BASES = { read: 'Read', assumed: 'Assumed', set: 'Set by you' }

function textOf(info: ParamInfo, value: unknown): string {
  if (value === null) return wordsFor(info.nullLabel!)
  if (info.path === 'quality.engine') return ENGINES[value as EngineId].title
  if (info.path === 'phone.api') return API_NAMES[value as Api]
  return info.unit === 'm' || info.unit === 'px' ? `${valueWords(value)} ${info.unit}` : wordsFor(valueWords(value))
}

function Cell({ preset, tier, info }: { preset: Preset; tier: Tier; info: ParamInfo }): VNode {
  const cell = tierCellOf(preset, tier, info.path)
  if (!cell) return <td />
  return (
    <td class={cell.basis} title={[BASES[cell.basis], cell.note].filter(Boolean).join(': ')}>
      <span>{textOf(info, cell.value)}</span>
    </td>
  )
}

export function TierKey(): VNode {
  return (
    <span class="tier-key">
      {Object.entries(BASES).map(([basis, words]) => (
        <span key={basis} class={basis}>
          <span>{words}</span>
        </span>
      ))}
    </span>
  )
}

export function TierTable({ preset, chosen, onPick }: TierTableProps): VNode {
  const tiers = tiersOf(preset)
  const rows = tierRowsOf(preset)
  return (
    <div class="tier-table" tabIndex={0}>
      <table aria-label="Tiers">
        <thead>
          <tr>
            <td />
            {tiers.map(({ name, android, files }) => (
              <th key={name} scope="col">
                <button
                  type="button"
                  aria-pressed={name === chosen}
                  title={files.join(', ')}
                  onClick={() => onPick(name)}
                >
                  {name}
                  {android && <span class="tag">Android</span>}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((info) => (
            <tr key={info.path}>
              <th scope="row" title={info.description}>
                {info.title}
              </th>
              {tiers.map((tier) => (
                <Cell key={tier.name} {...{ preset, tier, info }} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
