import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { TARGET_IDS, TARGETS } from '../../core/engines/targets.ts'
import { exportableIn, exportsSettings } from '../../core/features/export/export.ts'
import { suitsTarget } from '../../core/features/export/settings.ts'
import { REPORT_FORMATS, type ReportFormat } from '../../core/features/report/record.ts'
import type { Preset } from '../../core/preset/preset.ts'
import { techniqueOf } from '../../core/preset/scene-kinds.ts'
import type { BorrowGpu } from '../measure/attempts.ts'
import { freshness } from './state/comparison.ts'
import { judged } from './state/judged.ts'
import { saveBake, saveExport, savePreset, saveReport } from './state/saving.ts'
import { tier } from './state/selection.ts'
import { Select } from './widgets/fields.tsx'
import { Icon } from './widgets/icon.tsx'

const BAKES = {
  sprites: ['Bake the atlas', 'One with shadows painted in, and one re-padded'],
  garden: ['Bake the growth masks', 'Ground textures, thresholds and import settings'],
  model: undefined,
}

const REPORT_TITLES: Record<ReportFormat, string> = {
  html: 'HTML report',
  pdf: 'PDF report',
  csv: 'CSV figures',
  md: 'Markdown report',
  json: 'JSON run record',
}

interface ExportProps {
  preset: Preset
  borrowGpu: BorrowGpu
}

function recommended(): string | undefined {
  if (!judged.value || freshness.value === 'stale') return undefined
  const { run, verdict } = judged.value
  return run.results.find(({ id }) => id === verdict.best)?.technique
}

function Menu({ preset, borrowGpu, onDone }: ExportProps & { onDone: () => void }): VNode {
  const { scene, techniques } = preset
  const [pick, setPick] = useState<string>()
  const [known, best] = [exportableIn(scene), recommended()]
  const technique = pick ?? known.find((id) => id === best) ?? known.find((id) => techniques.includes(id)) ?? known[0]
  const item = (action: () => Promise<void>, title: string, about?: string): VNode => (
    <button
      key={title}
      type="button"
      class={about ? 'item explained' : 'item'}
      aria-label={title}
      title={about ?? `Save the files for ${title}`}
      onClick={() => {
        onDone()
        void action()
      }}
    >
      {title}
    </button>
  )
  const isSettings = exportsSettings(scene, technique)
  const targets = TARGET_IDS.filter((id) => !isSettings || suitsTarget(preset, tier.value, TARGETS[id]))
  const bake = BAKES[scene]
  const winner = best === undefined ? undefined : techniqueOf(scene, best)
  return (
    <div class="menu" role="group" aria-label="Export">
      <Select
        label="Technique to export"
        title="The technique whose shader or settings are saved"
        options={known.map((id) => ({
          value: id,
          label: techniqueOf(scene, id).title + (id === best ? ' (recommended)' : ''),
        }))}
        value={technique}
        onChange={setPick}
      />
      {winner && !known.includes(winner.id) && (
        <p class="note">
          {winner.title} is recommended, but has no export. {winner.export?.as === 'by-hand' && winner.export.hint}
        </p>
      )}
      <p class="note">
        {isSettings
          ? `The shadow settings${preset.tiers.length > 1 ? ` of the tier ${tier.value!.name}` : ''}, for`
          : 'With your values and its import settings, for'}
      </p>
      <div class="targets">
        {targets.map((target) =>
          item(
            () => saveExport(target, technique),
            TARGETS[target].title.replace(/^./, (letter) => letter.toUpperCase()),
          ),
        )}
      </div>
      <hr />
      {bake && item(saveBake, bake[0], bake[1])}
      {item(savePreset, 'Save preset', 'Every setting, the phone and the budget')}
      <hr />
      {freshness.value === 'stale' ? (
        <p class="note">Reports follow once the figures are in.</p>
      ) : (
        <div class="targets">
          {REPORT_FORMATS.map((format) => item(() => saveReport(format, borrowGpu), REPORT_TITLES[format]))}
        </div>
      )}
    </div>
  )
}

export function ExportMenu(props: ExportProps): VNode {
  const [isOpen, setOpen] = useState(false)
  const [root, opener] = [useRef<HTMLDivElement>(null), useRef<HTMLButtonElement>(null)]
  const close = (): void => {
    setOpen(false)
    opener.current!.focus()
  }
  useEffect(() => {
    const listeners = new AbortController()
    const leave = ({ target }: Event): void => {
      if (!root.current!.contains(target as Node)) setOpen(false)
    }
    for (const type of ['pointerdown', 'focusin', 'drop']) addEventListener(type, leave, { signal: listeners.signal })
    return () => listeners.abort()
  }, [])
  return (
    <div ref={root} class="export" onKeyDown={({ key }) => key === 'Escape' && close()}>
      <button
        ref={opener}
        type="button"
        class="button"
        title="Save shaders, settings, baked textures, the preset or a report"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        Export
        <Icon name="down" />
      </button>
      {isOpen && <Menu key={props.preset.scene} {...props} onDone={close} />}
    </div>
  )
}
