/** The window's layout. */
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { GpuProfile } from '../../core/cost/profile.ts'
import { tiersOf } from '../../core/run/cases.ts'
import type { Judged } from '../../core/run/verdict.ts'
import type { BorrowGpu } from '../measure/attempts.ts'
import { BusyCard } from './busy-card.tsx'
import { Controls } from './controls/controls.tsx'
import { DropZone } from './drop-zone.tsx'
import { Findings } from './figures/findings.tsx'
import { HeatMap } from './figures/heat-map.tsx'
import { Results } from './figures/results.tsx'
import { TierKey, TierTable } from './figures/tier-table.tsx'
import { PhoneDialogs } from './phones/phone-dialogs.tsx'
import { PhoneTimes } from './phones/phone-times.tsx'
import { ShortcutList } from './shortcuts.tsx'
import { judged as shown } from './state/judged.ts'
import { notice } from './state/notice.ts'
import { opening } from './state/opening.ts'
import { diagnoses, picks, revealerOf, tier } from './state/selection.ts'
import { changeParams, error, phone, phones, project, underConditions } from './state/session.ts'
import { TopBar } from './top-bar.tsx'
import { LooksFigure } from './tuning/looks-figure.tsx'
import { isTuneOpen, TuneDialog, TuneOffer } from './tuning/tune-dialog.tsx'
import type { LivePicture } from './viewer/live-picture.ts'
import { Viewer } from './viewer/viewer.tsx'
import { Button } from './widgets/dialog.tsx'
import { Icon, IconButton } from './widgets/icon.tsx'
import { Tabs } from './widgets/tabs.tsx'

function ErrorBanner(): VNode | null {
  if (error.value === null) return null
  return (
    <div class="error" role="alert" data-testid="error">
      <Icon name="warning" />
      <p>{error.value}</p>
      <IconButton icon="close" label="Dismiss" onClick={() => (error.value = null)} />
    </div>
  )
}

function Notice(): VNode | null {
  if (notice.value === null) return null
  const { text, undo } = notice.value
  return (
    <div class="notice" role="status" data-testid="notice">
      <p>{text}</p>
      {undo && (
        <Button title="Go back to the settings before it" onClick={undo}>
          Undo
        </Button>
      )}
      <IconButton icon="close" label="Close the notice" onClick={() => (notice.value = null)} />
    </div>
  )
}

function pickPhone(picked: GpuProfile): void {
  phone.value = picked
}

function Pending({ title }: { title: string }): VNode {
  return (
    <>
      <h2 class="heading">{title}</h2>
      <p class="quiet">Waiting for the counts…</p>
    </>
  )
}

const LOWER_PAGES = ['All phones', 'Tiers'] as const

/** The lower panel: the heat map, and a tab for the quality tiers if there are any. */
function LowerPanel({ judged }: { judged: Judged }): VNode {
  const [page, setPage] = useState<(typeof LOWER_PAGES)[number]>('All phones')
  const { preset } = judged.run
  const hasTiers = tiersOf(preset).length > 0
  const heading = hasTiers ? (
    <Tabs label="Tables" names={LOWER_PAGES} value={page} onChange={setPage} />
  ) : (
    <h2>All phones</h2>
  )
  if (!hasTiers || page === 'All phones')
    return <HeatMap {...judged} {...{ heading }} phones={phones.value} onPick={pickPhone} />
  return (
    <>
      <header class="heading">
        {heading}
        <TierKey />
      </header>
      <TierTable
        preset={underConditions(preset)}
        chosen={tier.value?.name}
        onPick={(name) => (picks.tier.value = name)}
      />
    </>
  )
}

/** Kept apart from `App`, so that dragging a slider does not re-render the charts. */
function Figures({ borrowGpu }: { borrowGpu: BorrowGpu }): VNode {
  const judged = shown.value
  const dims = judged ? 'dims' : ''
  return (
    <>
      <aside class="results scroll" aria-label="Results" tabIndex={0}>
        <div class={dims}>
          {judged ? (
            <Results
              {...judged}
              phones={phones.value}
              tier={tier.value?.name}
              onFix={changeParams}
              underVerdict={<TuneOffer />}
              underEstimates={
                <>
                  <PhoneTimes {...judged} />
                  <LooksFigure borrowGpu={borrowGpu} />
                </>
              }
            />
          ) : (
            <div class="figure">
              <Pending title="Verdict" />
            </div>
          )}
        </div>
      </aside>
      <div class="bottom">
        <section class={`findings ${dims}`} aria-label="Findings">
          {judged ? (
            <Findings
              run={judged.run}
              diagnoses={diagnoses.value}
              best={judged.verdict.best}
              onFix={changeParams}
              revealerOf={revealerOf}
            />
          ) : (
            <Pending title="Findings" />
          )}
        </section>
        <section class={`heat-map ${dims}`} aria-label="All phones">
          {judged ? <LowerPanel judged={judged} /> : <Pending title="All phones" />}
        </section>
      </div>
    </>
  )
}

export function App({ live, borrowGpu }: { live: LivePicture; borrowGpu: BorrowGpu }): VNode {
  const open = project.value
  return (
    <>
      <TopBar project={open} borrowGpu={borrowGpu} />
      {open ? (
        <main>
          <Controls project={open} />
          <Viewer live={live} />
          <Figures borrowGpu={borrowGpu} />
        </main>
      ) : (
        <p class="placeholder">{!opening.value && 'Open your art, drop it here, or choose a built-in scene.'}</p>
      )}
      <PhoneDialogs borrowGpu={borrowGpu} />
      <ShortcutList />
      {isTuneOpen.value && <TuneDialog borrowGpu={borrowGpu} />}
      <Notice />
      <BusyCard />
      <ErrorBanner />
      <DropZone />
    </>
  )
}

export function NoGraphics({ reason }: { reason: string }): VNode {
  return (
    <div class="no-graphics" role="alert" data-testid="error">
      <h1>Shadowbench cannot draw on this computer</h1>
      <p>{reason}.</p>
      <p class="quiet">Update the graphics driver, make sure that hardware acceleration is on, and start it again.</p>
    </div>
  )
}
