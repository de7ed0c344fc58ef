/** Cost against looks, and the same points as buttons. */
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { formatExtra } from '../../../core/base/units.ts'
import { frontierConfig, type LooksPoint } from '../../../core/features/charts/frontier.ts'
import type { Preset } from '../../../core/preset/preset.ts'
import { techniqueOf } from '../../../core/preset/scene-kinds.ts'
import { formatLooks } from '../../../core/run/looks-score.ts'
import { ChartView, pageTheme } from '../figures/chart.tsx'

interface FrontierProps {
  preset: Preset
  points: LooksPoint[]
  budgetMs: number
  onPick: (point: LooksPoint) => void
}

const HEIGHT_PX = 200

export function FrontierChart({ preset, points, budgetMs, onPick }: FrontierProps): VNode {
  const config = useMemo(() => frontierConfig(preset, points, budgetMs, pageTheme(), onPick), [points, budgetMs])
  return (
    <>
      <ChartView config={config} heightPx={HEIGHT_PX} aria-label="Cost against looks" />
      <p class="note">A filled point fits the budget. Click a point or a row to apply it.</p>
      <ul class="points" aria-label="Candidates">
        {points
          .toSorted((a, b) => b.looks - a.looks)
          .map((point, index) => (
            <li key={index} class={point.fits ? 'row' : 'row over'} aria-current={point.best}>
              <button type="button" title={`Apply ${point.label}`} onClick={() => onPick(point)}>
                <span class="swatch" style={{ '--technique': techniqueOf(preset.scene, point.technique).color }} />
                <span class="name">{point.label}</span>
                <b>{formatLooks(point.looks)}</b>
                <span class="quiet">{formatExtra(point.extraMs)}</span>
              </button>
            </li>
          ))}
      </ul>
    </>
  )
}
