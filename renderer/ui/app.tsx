/** The window's layout. */
import type { VNode } from 'preact'
import type { GpuProfile } from '../../core/cost/profile.ts'
import { Controls } from './controls/controls.tsx'
import { DropZone } from './drop-zone.tsx'
import { Findings } from './figures/findings.tsx'
import { HeatMap } from './figures/heat-map.tsx'
import { Results } from './figures/results.tsx'
import { Icon, IconButton } from './icon.tsx'
import { run } from './state/comparison.ts'
import { budget, changeParams, error, opening, phone, phones, project } from './state/session.ts'
import { TopBar } from './top-bar.tsx'
import type { LivePicture } from './viewer/live-picture.ts'
import { Viewer } from './viewer/viewer.tsx'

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

/** Apart from `App`, so that a slider being dragged redraws no chart. */
function Figures(): VNode {
  const judged = run.value && { run: run.value, phone: phone.value, budget: budget.value }
  const dims = judged ? 'dims' : ''
  return (
    <>
      <aside class="results scroll" aria-label="Results" tabIndex={0}>
        <div class={dims}>
          {judged ? (
            <Results {...judged} />
          ) : (
            <div class="figure">
              <Pending title="Verdict" />
            </div>
          )}
        </div>
      </aside>
      <div class="bottom">
        <section class={`findings ${dims}`} aria-label="Findings">
          {judged ? <Findings run={judged.run} onFix={changeParams} /> : <Pending title="Findings" />}
        </section>
        <section class={`heat-map ${dims}`} aria-label="All phones">
          {judged ? <HeatMap {...judged} phones={phones.value} onPick={pickPhone} /> : <Pending title="All phones" />}
        </section>
      </div>
    </>
  )
}

export function App({ live }: { live: LivePicture }): VNode {
  const open = project.value
  return (
    <>
      <TopBar project={open} />
      {open ? (
        <main>
          <Controls project={open} />
          <Viewer scene={open.preset.scene} live={live} />
          <Figures />
        </main>
      ) : (
        <p class="placeholder">
          {opening.value ? 'Opening…' : 'Open your art, drop it here, or choose a built-in scene.'}
        </p>
      )}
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
