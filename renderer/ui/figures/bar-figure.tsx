import type { ComponentChildren, VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { barConfig, barsHeightPx, rowHeightPx } from '../../../core/features/charts/bars.ts'
import type { Figure } from '../../../core/features/charts/figures.ts'
import { Icon } from '../widgets/icon.tsx'
import { KindTag } from '../widgets/kind-tag.tsx'
import { ChartView, useChartTheme } from './chart.tsx'
import { CopyChart } from './copy-chart.tsx'

export function BarFigure({ figure, children }: { figure: Figure; children?: ComponentChildren }): VNode {
  const { title, kind, subject, bars, marker, legend, caution, notes } = figure
  const theme = useChartTheme()
  const config = useMemo(() => barConfig(bars, theme, marker, legend), [bars, theme, marker, legend])
  return (
    <section class="figure" aria-label={title}>
      <header class="heading">
        <h2>{title}</h2>
        <span class="subject" title={subject}>
          {subject}
        </span>
        {bars.length > 0 && (
          <CopyChart
            {...figure}
            config={config}
            heightPx={barsHeightPx(bars, marker)}
            notes={caution ? [caution, ...notes] : notes}
          />
        )}
        <KindTag kind={kind} />
      </header>
      {bars.length > 0 && (
        <div class="bars">
          <ChartView
            config={config}
            heightPx={barsHeightPx(bars, marker)}
            aria-label={bars.map(({ label, text }) => `${label.trim()}: ${text}`).join('. ')}
          />
          {/* Native tooltips, since chart.js draws its own inside the canvas, which may be too short. */}
          <div class="rows" style={{ gridAutoRows: `${rowHeightPx(bars)}px` }}>
            {bars.map(({ details }, row) => (
              <div key={row} title={details?.join('\n')} />
            ))}
          </div>
        </div>
      )}
      {legend && (
        <p class="legend">
          {legend.map(
            ({ label, color }, part) =>
              bars.some(({ parts }) => parts?.[part]) && (
                <span key={label} class="key">
                  <span class="swatch" style={{ '--technique': color }} />
                  {label}
                </span>
              ),
          )}
        </p>
      )}
      {caution && (
        <p class="note caution">
          <Icon name="warning" />
          {caution}
        </p>
      )}
      {notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
      {children}
    </section>
  )
}
