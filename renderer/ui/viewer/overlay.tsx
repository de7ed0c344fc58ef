/** What is written over the picture: each pane's name, and the wipe's edge. */
import type { VNode } from 'preact'
import { legendOf } from '../../../core/features/charts/legend.ts'
import { caseOf, hasShadowsOff } from '../../../core/run/cases.ts'
import { formatLooks } from '../../../core/run/looks-score.ts'
import { freshness, run } from '../state/comparison.ts'
import { scored } from '../state/looks.ts'
import { project } from '../state/session.ts'
import {
  againstReference,
  area,
  cases,
  choices,
  layout,
  panes,
  reference,
  split,
  view,
  wiping,
} from '../state/view-state.ts'
import { Select, type Option } from '../widgets/fields.tsx'
import { Icon } from '../widgets/icon.tsx'
import { drag } from './gestures.ts'
import type { LivePicture } from './live-picture.ts'

/** A narrower pane goes by its tier's name alone. */
const NARROW_PX = 300
/** A shorter pane gets a smaller label, which hides less of it. */
const LOW_PX = 170

export function caseOptions(): Option<string>[] {
  return cases.value.map(({ id, title }) => ({ value: id, label: title }))
}

function noteOn(caseId: string, live: LivePicture): string | undefined {
  const { preset } = project.value!
  if (live.behind.value.includes(caseId) && !live.playing.value) return 'drawing…'
  if (againstReference.value) {
    const looks = scored.value?.run.results.find(({ id }) => id === caseId)?.looks
    return typeof looks === 'number' ? `looks ${formatLooks(looks)}` : 'waiting for the reference…'
  }
  if (view.value === 'difference' && caseId === reference.value) return 'reference'
  if (hasShadowsOff({ preset, findings: run.value?.findings ?? [] }, caseOf(preset, caseId))) return 'shadows off'
  if (view.value !== 'overdraw' || freshness.value === 'stale') return undefined
  const counted = run.value?.results.find(({ id }) => id === caseId)?.counted
  return counted && `${counted.overdraw.toFixed(1)}×`
}

/**
 * A warning icon for a case with faults, so that a cheap technique with a wrong picture is not taken for a good one.
 */
function Fault({ caseId }: { caseId: string }): VNode | null {
  const findings = freshness.value === 'stale' ? [] : (run.value?.findings ?? [])
  const faults = findings.filter(({ severity, subject }) => severity === 'warning' && subject === caseId)
  if (faults.length === 0) return null
  return (
    <span class="fault" role="img" title={faults.map(({ message }) => message).join('\n')}>
      <Icon name="warning" />
    </span>
  )
}

function WipeEdge(): VNode {
  const moveTo = (share: number): void => {
    split.value = Math.min(1, Math.max(0, share))
  }
  return (
    <div
      class="wipe-edge"
      role="slider"
      tabIndex={0}
      aria-label="Wipe position"
      aria-valuenow={Math.round(split.value * 100)}
      style={{ left: `${Math.round(split.value * area.value.width)}px` }}
      onPointerDown={(press) => {
        const { left, width } = press.currentTarget.parentElement!.getBoundingClientRect()
        drag(press, ({ clientX }) => moveTo((clientX - left) / width))
      }}
      onKeyDown={({ key }) => moveTo(split.value + ({ ArrowLeft: -0.02, ArrowRight: 0.02 }[key] ?? 0))}
    >
      <span>
        <Icon name="drag" />
      </span>
    </div>
  )
}

export function Overlay({ live }: { live: LivePicture }): VNode {
  const { preset } = project.value!
  return (
    <>
      {wiping.value && <WipeEdge />}
      {panes.value.map(({ caseId, cell, mask }, index) => {
        const shown = caseOf(preset, caseId)
        const { title, color } = legendOf(preset, shown)
        const side = wiping.value ? (['left', 'right'] as const)[index] : undefined
        const choice = side ?? (layout.value === 'single' && !mask ? 'active' : undefined)
        const note = mask ? `${index + 1} of ${panes.value.length}` : noteOn(caseId, live)
        const box = { left: `${cell.x}px`, top: `${cell.y}px`, width: `${cell.width}px` }
        return (
          <div
            key={index}
            class={`pane ${side ?? ''} ${cell.height < LOW_PX ? 'low' : ''}`}
            style={{ ...box, '--technique': color }}
          >
            <div class="pane-label" data-testid="pane">
              <span class="swatch" />
              {choice ? (
                <Select
                  label={side ? `Technique on the ${side}` : 'Technique shown'}
                  options={caseOptions()}
                  value={caseId}
                  onChange={(next) => (choices[choice].value = next)}
                />
              ) : (
                <span class="name">{cell.width < NARROW_PX ? title.replace(/ tier$/, '') : title}</span>
              )}
              <Fault caseId={caseId} />
              {note && <span class="quiet">{note}</span>}
            </div>
          </div>
        )
      })}
    </>
  )
}
