/** The verdict, then the charts that bear it out. */
import { Fragment, type VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import type { GpuProfile } from '../../../core/cost/profile.ts'
import { profileLabel } from '../../../core/cost/profiles.ts'
import { ENGINES } from '../../../core/engines/engines.ts'
import { breakdownFigure } from '../../../core/features/charts/breakdown.ts'
import {
  drawCallFigure,
  measuredTimeFigure,
  memoryFigure,
  phoneTimeFigure,
  type Figure,
} from '../../../core/features/charts/figures.ts'
import {
  detailedResult,
  phoneMemoryFigure,
  shadowMapFigure,
  shareFigures,
} from '../../../core/features/charts/lights.ts'
import { techniqueOf } from '../../../core/preset/scene-kinds.ts'
import { frameWords } from '../../../core/run/build-words.ts'
import { qualityOf, titleOf } from '../../../core/run/cases.ts'
import type { Judged } from '../../../core/run/verdict.ts'
import { Select } from '../widgets/fields.tsx'
import { KindTag } from '../widgets/kind-tag.tsx'
import { Tabs } from '../widgets/tabs.tsx'
import { Advice } from './advice.tsx'
import { BarFigure } from './bar-figure.tsx'

/** How many of the verdict's details are shown before the rest are collapsed. */
const OPEN_DETAILS = 4

type VerdictProps = Judged & Pick<ResultsProps, 'onFix'> & { openDetails?: number }

export function Verdict({ run, phone, budget, verdict, onFix, openDetails = OPEN_DETAILS }: VerdictProps): VNode {
  const { caveats, headline, details: all, best, subject } = verdict
  // The last detail only says what the figures are estimates for, as the heading does.
  const details = all.slice(0, -1)
  const winner = run.results.find(({ id }) => id === best)
  const advised = run.results.find(({ id }) => id === subject)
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
      style={{ '--technique': winner ? techniqueOf(run.preset.scene, winner.technique).color : 'var(--over)' }}
    >
      <header class="heading">
        <h2>Verdict</h2>
        <span class="subject" title={profileLabel(phone)}>
          {profileLabel(phone)}
        </span>
        <KindTag kind="estimated" />
      </header>
      <p class="priced-at">{frameWords(run, phone)}</p>
      {caveats.map((caveat) => (
        <p key={caveat} class="caveat">
          {caveat}
        </p>
      ))}
      <p class="headline" role="status">
        {headline.split(/(\S+ ms\b)/).map((part, index) =>
          index % 2 ? (
            <span key={index} class="amount">
              {part}
            </span>
          ) : (
            part
          ),
        )}
      </p>
      {list(details.slice(0, openDetails))}
      {details.length > openDetails && (
        <details>
          <summary>{details.length - openDetails} more</summary>
          {list(details.slice(openDetails))}
        </details>
      )}
      {advised && <Advice {...{ run, phone, budget }} result={advised} onApply={onFix} />}
    </section>
  )
}

const PAGES = ['Cost', 'Memory', 'Lights and passes'] as const

/** Replaces the figures' subject with a shorter one, since the select above them already names the technique. */
function withSubject(subject: string, figures: Figure[]): Figure[] {
  return figures.map((figure) => ({ ...figure, subject }))
}

interface ResultsProps extends Judged {
  phones: GpuProfile[]
  /** The tier whose lights are shown until another result is picked. */
  tier?: string
  /** Absent where settings cannot be changed. */
  onFix?: (patch: Record<string, unknown>) => void
  /** Rendered under the chart of the phone's estimated times. */
  underEstimates?: VNode
  underVerdict?: VNode
}

export function Results({
  run,
  phone,
  phones,
  budget,
  verdict,
  tier,
  onFix,
  underEstimates,
  underVerdict,
}: ResultsProps): VNode {
  const [chosenPage, setPage] = useState<(typeof PAGES)[number]>('Cost')
  const [pick, setPick] = useState<{ id: string; tier?: string }>()
  const is3d = qualityOf(run.preset.params) !== undefined
  const page = is3d ? chosenPage : 'Cost'
  const result =
    run.results.find(({ id }) => id === pick?.id && tier === pick.tier) ??
    run.results.find((each) => tier !== undefined && each.tier === tier && each.shadowMaps.length > 0) ??
    detailedResult(run) ??
    run.results[0]
  const [ofAll, ofOne] = useMemo((): Figure[][] => {
    if (page === 'Lights and passes') return [[], withSubject(profileLabel(phone), shareFigures(run, result, phone))]
    if (page === 'Memory') {
      const onPhones = result.shadowMaps.length > 0 ? [phoneMemoryFigure(run, result, phones)] : []
      return [
        [memoryFigure(run)],
        withSubject(ENGINES[result.engine!].title, [shadowMapFigure(run, result), ...onPhones]),
      ]
    }
    const costs = [
      phoneTimeFigure(run, phone, budget),
      breakdownFigure(run, phone),
      measuredTimeFigure(run),
      drawCallFigure(run),
    ]
    return [is3d ? costs : [...costs, memoryFigure(run)], []]
  }, [run, phone, phones, budget, page, result])
  return (
    <>
      <Verdict {...{ run, phone, budget, verdict, onFix }} />
      {underVerdict}
      {is3d && <Tabs label="Charts" names={PAGES} value={page} onChange={setPage} />}
      {ofOne.length > 0 && (
        <div class="result-choice">
          <Select
            label="Technique in detail"
            options={run.results.map((each) => ({ value: each.id, label: titleOf(run.preset, each) }))}
            value={result.id}
            onChange={(id) => setPick({ id, tier })}
          />
        </div>
      )}
      {[...ofOne, ...ofAll].map((figure, index) => (
        <Fragment key={figure.title}>
          <BarFigure figure={figure} />
          {page === 'Cost' && index === 0 && underEstimates}
        </Fragment>
      ))}
    </>
  )
}
