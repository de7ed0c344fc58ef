import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { barConfig, barsHeightPx, rowHeightPx } from '../../../core/charts/bars.ts'
import type { Figure } from '../../../core/charts/figures.ts'
import { Icon } from '../icon.tsx'
import { ChartView, pageTheme } from './chart.tsx'
import { KindTag } from './kind-tag.tsx'

export function BarFigure({ figure }: { figure: Figure }): VNode {
  const { title, kind, subject, bars, marker, caution, notes } = figure
  const config = useMemo(() => barConfig(bars, pageTheme(), marker), [bars, marker])
  return (
    <section class="figure" aria-label={title}>
      <header class="heading">
        <h2>{title}</h2>
        <span class="subject" title={subject}>
          {subject}
        </span>
        <KindTag kind={kind} />
      </header>
      {bars.length > 0 && (
        <div class="bars">
          <ChartView
            config={config}
            heightPx={barsHeightPx(bars, marker)}
            aria-label={bars.map(({ label, text }) => `${label.trim()}: ${text}`).join('. ')}
          />
          {/* A chart of two rows is too low to hold a tooltip of its own. */}
          <div class="rows" style={{ gridAutoRows: `${rowHeightPx(bars)}px` }}>
            {bars.map(({ details }, row) => (
              <div key={row} title={details?.join('\n')} />
            ))}
          </div>
        </div>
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
    </section>
  )
}
