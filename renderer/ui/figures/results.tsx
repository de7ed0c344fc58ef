/** The verdict, then the charts that bear it out. */
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { drawCallFigure, measuredTimeFigure, memoryFigure, phoneTimeFigure } from '../../../core/charts/figures.ts'
import { lookOf } from '../../../core/charts/techniques.ts'
import type { GpuProfile } from '../../../core/cost/profile.ts'
import { profileLabel } from '../../../core/cost/profiles.ts'
import type { Preset } from '../../../core/preset/preset.ts'
import type { Run } from '../../../core/run/run.ts'
import { verdictOf } from '../../../core/run/verdict.ts'
import { BarFigure } from './bar-figure.tsx'
import { KindTag } from './kind-tag.tsx'

export interface Judged {
  run: Run
  phone: GpuProfile
  budget: Preset['budget']
}

/** The charts say the rest, so only so many of the verdict's details show unasked. */
const OPEN_DETAILS = 4

function Verdict({ run, phone, budget }: Judged): VNode {
  const { headline, details: all, best } = verdictOf(run, phone, budget)
  // The last says whose figures these are, and that they are estimates, as the heading does.
  const details = all.slice(0, -1)
  const winner = run.results.find(({ id }) => id === best)
  const list = (lines: string[]): VNode => (
    <ul>
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  )
  return (
    <section
      class="verdict"
      aria-label="Verdict"
      data-testid="verdict"
      style={{ '--technique': winner ? lookOf(run.preset.scene, winner.technique).color : 'var(--over)' }}
    >
      <header class="heading">
        <h2>Verdict</h2>
        <span class="subject" title={profileLabel(phone)}>
          {run.preset.params.screen.join('×')} on {profileLabel(phone)}
        </span>
        <KindTag kind="estimated" />
      </header>
      <p class="headline" role="status">
        {headline}
      </p>
      {list(details.slice(0, OPEN_DETAILS))}
      {details.length > OPEN_DETAILS && (
        <details>
          <summary>{details.length - OPEN_DETAILS} more</summary>
          {list(details.slice(OPEN_DETAILS))}
        </details>
      )}
    </section>
  )
}

export function Results({ run, phone, budget }: Judged): VNode {
  const onPhone = useMemo(() => phoneTimeFigure(run, phone, budget), [run, phone, budget])
  const others = useMemo(() => [measuredTimeFigure(run), drawCallFigure(run), memoryFigure(run)], [run])
  return (
    <>
      <Verdict run={run} phone={phone} budget={budget} />
      {[onPhone, ...others].map((figure) => (
        <BarFigure key={figure.title} figure={figure} />
      ))}
    </>
  )
}
