/** The body of a report. It is rendered once and kept as text, so nothing in it depends on a handler. */
import type { VNode } from 'preact'
import type { Finding } from '../../core/base/finding.ts'
import { leadProfile, profilesOf } from '../../core/cost/profiles.ts'
import { breakdownFigure } from '../../core/features/charts/breakdown.ts'
import {
  drawCallFigure,
  measuredTimeFigure,
  memoryFigure,
  phoneTimeFigure,
  type Figure,
} from '../../core/features/charts/figures.ts'
import { legendOf } from '../../core/features/charts/legend.ts'
import { detailedResult, shadowMapFigure, shareFigures } from '../../core/features/charts/lights.ts'
import type { Thumbnails } from '../../core/features/report/kept.ts'
import { settingsOf, settingWords } from '../../core/features/report/settings.ts'
import { figureTables, methodOf } from '../../core/features/report/tables.ts'
import { titleOf, tierParams } from '../../core/run/cases.ts'
import { checkHeadline } from '../../core/run/check.ts'
import type { Check, Run } from '../../core/run/run.ts'
import { judge, type Judged } from '../../core/run/verdict.ts'
import { isBaseline } from '../../core/techniques/shared/technique.ts'
import { version } from '../../package.json'
import { BarFigure } from '../ui/figures/bar-figure.tsx'
import { Findings } from '../ui/figures/findings.tsx'
import { HeatMap } from '../ui/figures/heat-map.tsx'
import { Verdict } from '../ui/figures/results.tsx'
import { KindTag } from '../ui/widgets/kind-tag.tsx'
import { TableView } from './table.tsx'
import { Wipe } from './wipe.tsx'

export interface ReportProps {
  run: Run
  name: string
  pictures: Thumbnails
  /** The doctor's findings for the preset's first phone. */
  diagnoses: Finding[]
}

function figuresOf({ run, phone, budget }: Judged): Figure[] {
  const detailed = detailedResult(run)
  return [
    phoneTimeFigure(run, phone, budget),
    breakdownFigure(run, phone),
    ...(run.baselines[0].measured ? [measuredTimeFigure(run)] : []),
    drawCallFigure(run),
    memoryFigure(run),
    ...(detailed ? [shadowMapFigure(run, detailed), ...shareFigures(run, detailed, phone)] : []),
  ].filter(({ bars }) => bars.length > 0)
}

function CheckResult({ check }: { check: Check }): VNode {
  return (
    <section class="check" style={{ '--technique': `var(--${check.failures.length > 0 ? 'danger' : 'accent'})` }}>
      <h2>{checkHeadline(check)}</h2>
      {check.failures.map(({ message }) => (
        <p key={message}>{message}</p>
      ))}
    </section>
  )
}

function Gallery({ run: { preset, results }, pictures, subject }: ReportProps & { subject: string | null }): VNode {
  const right = results.find(({ id }) => id === subject) ?? results.at(-1)!
  const left = results.find((result) => result !== right)
  const [width, height] = tierParams(preset).screen
  const choice = (label: string, chosen: string): VNode => (
    <select aria-label={label} data-chosen={results.findIndex(({ id }) => id === chosen)}>
      {results.map((result) => (
        <option key={result.id}>{titleOf(preset, result)}</option>
      ))}
    </select>
  )
  return (
    <section>
      <h2>Pictures</h2>
      {left && (
        <div class="wipe-viewer" hidden>
          <div class="wipe-sides">
            {choice('Left picture', left.id)}
            <span class="quiet">Drag across the picture</span>
            {choice('Right picture', right.id)}
          </div>
          <Wipe left={{ alt: 'The left picture' }} right={{ alt: 'The right picture' }} />
        </div>
      )}
      <div
        class="gallery"
        style={{ '--least-width': width < height ? '150px' : results.length > 4 ? '210px' : '300px' }}
      >
        {results.map((result) => {
          const { title, color } = legendOf(preset, result)
          return (
            <figure key={result.id}>
              <img src={pictures[result.id]} alt={`The scene with ${title}`} />
              <figcaption>
                <span class="swatch" style={{ '--technique': color }} />
                {title}
              </figcaption>
            </figure>
          )
        })}
      </div>
    </section>
  )
}

export function Report(props: ReportProps): VNode {
  const { run, name, diagnoses } = props
  const { preset } = run
  const judged = judge(run, leadProfile(preset))
  const { best, subject } = judged.verdict
  return (
    <main>
      <h1>Shadows for {name}</h1>
      <Verdict {...judged} openDetails={Infinity} />
      {run.check && <CheckResult check={run.check} />}
      <Gallery {...props} subject={subject} />
      <section>
        <h2>Charts</h2>
        {figuresOf(judged).map((figure) => (
          <BarFigure key={figure.title} figure={figure} />
        ))}
      </section>
      {run.results.some((result) => !isBaseline(result)) && (
        <section class="heat-map">
          <HeatMap {...judged} phones={profilesOf(preset)} heading={<h2>All phones</h2>} onPick={() => {}} />
        </section>
      )}
      <section class="tables">
        <h2>Figures</h2>
        {figureTables(run).map((table) => (
          <TableView key={table.title} table={table} />
        ))}
      </section>
      <section class="findings">
        <Findings run={run} diagnoses={diagnoses} best={best} />
      </section>
      <section>
        <h2>Settings</h2>
        <dl class="settings">
          {settingsOf(preset).map(([path, value]) => (
            <div key={path}>
              <dt>{path}</dt>
              <dd>{settingWords(value)}</dd>
            </div>
          ))}
        </dl>
      </section>
      <section class="method">
        <h2>Method and hardware</h2>
        {methodOf(run).map(({ kind, text }) => (
          <p key={kind}>
            <KindTag kind={kind} /> {text}
          </p>
        ))}
        <p class="quiet">
          Made by Shadowbench {version}. The pictures are JPEG, and may be smaller than they were drawn.
        </p>
      </section>
    </main>
  )
}
