/** What is written over the picture: each pane's name, and the wipe's edge. */
import type { VNode } from 'preact'
import { lookOf } from '../../../core/charts/techniques.ts'
import type { SceneName } from '../../../core/scene/kinds.ts'
import { Select, type Option } from '../controls/fields.tsx'
import { Icon } from '../icon.tsx'
import { freshness, run } from '../state/comparison.ts'
import { drag } from './gestures.ts'
import type { LivePicture } from './live-picture.ts'
import { area, choices, panes, reference, split, techniques, view, wiping } from './view-state.ts'

export function techniqueOptions(scene: SceneName): Option<string>[] {
  return techniques.value.map((value) => ({ value, label: lookOf(scene, value).title }))
}

function noteOn(technique: string, live: LivePicture): string | undefined {
  if (live.behind.value.includes(technique) && !live.playing.value) return 'drawing…'
  if (view.value === 'difference' && technique === reference.value) return 'reference'
  if (view.value !== 'overdraw' || freshness.value === 'stale') return undefined
  const counted = run.value?.results.find((result) => result.technique === technique)?.counted
  return counted && `${counted.overdraw.toFixed(1)}×`
}

/** A cheap technique with a wrong picture should not look like a bargain. */
function Fault({ technique }: { technique: string }): VNode | null {
  const findings = freshness.value === 'stale' ? [] : (run.value?.findings ?? [])
  const faults = findings.filter(({ severity, subject }) => severity === 'warning' && subject === technique)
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

export function Overlay({ scene, live }: { scene: SceneName; live: LivePicture }): VNode {
  return (
    <>
      {wiping.value && <WipeEdge />}
      {panes.value.map(({ technique, cell, mask }, index) => {
        const { title, color } = lookOf(scene, technique)
        const side = wiping.value ? (['left', 'right'] as const)[index] : undefined
        const note = mask ? `${index + 1} of ${panes.value.length}` : noteOn(technique, live)
        const box = { left: `${cell.x}px`, top: `${cell.y}px`, width: `${cell.width}px` }
        return (
          <div key={index} class={`pane ${side ?? ''}`} style={{ ...box, '--technique': color }}>
            <div class="pane-label" data-testid="pane">
              <span class="swatch" />
              {side ? (
                <Select
                  label={`Technique on the ${side}`}
                  options={techniqueOptions(scene)}
                  value={technique}
                  onChange={(next) => (choices[side].value = next)}
                />
              ) : (
                title
              )}
              <Fault technique={technique} />
              {note && <span class="quiet">{note}</span>}
            </div>
          </div>
        )
      })}
    </>
  )
}
