/** One parameter's control, made from its declaration. */
import { signal } from '@preact/signals'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { perObject } from '../../../core/base/cache.ts'
import { paramOver } from '../../../core/params/build.ts'
import { API_NAMES } from '../../../core/params/conditions.ts'
import type { ParamInfo } from '../../../core/params/describe.ts'
import { getParam } from '../../../core/preset/params.ts'
import type { Preset } from '../../../core/preset/preset.ts'
import { tierParams } from '../../../core/run/cases.ts'
import type { Project } from '../../../core/run/frame-planner.ts'
import { tierCellOf } from '../../../core/run/tier-rows.ts'
import type { Atlas } from '../../../core/scene/atlas.ts'
import { tier } from '../state/selection.ts'
import { changeParams } from '../state/session.ts'
import { NumberField, Select, TextField, type Option } from '../widgets/fields.tsx'
import { IconButton } from '../widgets/icon.tsx'
import { wordsFor } from '../widgets/words.ts'

/** The help for whatever the pointer or the keyboard is on. */
export const help = signal<{ title: string; text: string } | null>(null)
export const HELP_ID = 'help'

export function helping(title: string, text: string): Record<'onPointerEnter' | 'onFocusIn', () => void> {
  const show = (): void => {
    help.value = { title, text }
  }
  return { onPointerEnter: show, onFocusIn: show }
}

interface EditorProps<Value> {
  id: string
  info: ParamInfo
  value: Value
  set: (value: unknown) => void
}

function NumberEditor({ id, info, value, set, label }: EditorProps<number | null> & { label: string }): VNode {
  const [min, max] = info.slider ?? [info.min ?? 0, info.max ?? 1]
  const share = value === null ? 0 : Math.min(1, Math.max(0, (value - min) / (max - min)))
  return (
    <>
      <input
        type="range"
        class={value === null ? 'slider unset' : 'slider'}
        style={{ '--share': share }}
        aria-label={`${label} slider`}
        aria-describedby={HELP_ID}
        aria-valuetext={value === null ? info.nullLabel : undefined}
        min={min}
        max={max}
        step={info.step ?? (info.integer ? 1 : 10 ** Math.floor(Math.log10((max - min) / 50)))}
        value={value ?? min}
        onInput={({ currentTarget }) => set(currentTarget.valueAsNumber)}
      />
      <NumberField
        {...{ id, label, value }}
        unit={value === null ? undefined : info.unit}
        placeholder={info.nullLabel}
        describedBy={HELP_ID}
        onCommit={set}
      />
    </>
  )
}

function PairEditor({ id, info, value, set }: EditorProps<number[] | null>): VNode {
  // A pair that cannot be negative is a size, which people type and do not drag.
  const isSize = info.min !== undefined && info.min > 0
  const parts = (isSize ? ['width', 'height'] : ['x', 'y']).map((name, index) => ({
    id: index === 0 ? id : `${id}-${name}`,
    label: `${info.title} ${name}`,
    value: value && value[index],
    // If the pair was not set, the first number that is typed stands for both.
    set: (part: unknown) => set(part === null ? null : [0, 1].map((at) => (at === index || !value ? part : value[at]))),
  }))
  return isSize ? (
    <span class="wide size">
      {parts.map(({ set: onCommit, ...part }) => (
        <NumberField
          key={part.id}
          {...part}
          unit={value ? info.unit : undefined}
          placeholder={info.nullLabel}
          describedBy={HELP_ID}
          onCommit={onCommit}
        />
      ))}
    </span>
  ) : (
    <span class="wide pair">
      {parts.map((part, index) => [
        <span key={`${part.id} axis`} class="axis" aria-hidden="true">
          {'xy'[index]}
        </span>,
        <NumberEditor key={part.id} {...part} info={info} />,
      ])}
    </span>
  )
}

function ColorEditor({ id, info, value, set }: EditorProps<string>): VNode {
  return (
    <span class="wide color">
      <input
        type="color"
        aria-label={`${info.title} picker`}
        aria-describedby={HELP_ID}
        value={value.toLowerCase()}
        onInput={({ currentTarget }) => set(currentTarget.value)}
      />
      <TextField
        id={id}
        label={info.title}
        text={value}
        describedBy={HELP_ID}
        onCommit={(text) => set(text.trim().replace(/^#?/, '#'))}
      />
    </span>
  )
}

function TripleEditor({ id, info, value, set }: EditorProps<number[] | null>): VNode {
  // If the value was automatic, typing one number gives the other two evenly spaced defaults.
  const start = value ?? [0.25, 0.5, 0.75]
  const names = info.unit === 'm' ? ['x', 'y', 'z'] : ['1', '2', '3']
  return (
    <span class="wide size triple">
      {names.map((name, index) => (
        <NumberField
          key={name}
          id={index === 0 ? id : undefined}
          label={`${info.title} ${name}`}
          value={value && value[index]}
          placeholder={info.nullLabel}
          describedBy={HELP_ID}
          onCommit={(part) => set(part === null ? null : start.map((old, at) => (at === index ? part : old)))}
        />
      ))}
    </span>
  )
}

export function optionsOf(info: ParamInfo, names: string[] = []): Option<unknown>[] {
  const titles: Record<string, string> = info.path === 'phone.api' ? API_NAMES : {}
  const named = info.choices
    ? info.choices.map((choice) => ({ value: choice, label: titles[choice] ?? wordsFor(choice) }))
    : names.map((name) => ({ value: name, label: name }))
  return info.nullLabel ? [{ value: null, label: wordsFor(info.nullLabel) }, ...named] : named
}

function Editor({ options, ...props }: EditorProps<unknown> & Pick<ControlProps, 'options'>): VNode | null {
  const { id, info, value, set } = props
  switch (info.type) {
    case 'number':
      return <NumberEditor {...props} label={info.title} value={value as number | null} />
    case 'pair':
      return <PairEditor {...props} value={value as number[] | null} />
    case 'triple':
      return <TripleEditor {...props} value={value as number[] | null} />
    case 'table':
      return null
    case 'color':
      return <ColorEditor {...props} value={value as string} />
    case 'boolean':
      return <Switch id={id} on={value as boolean} onChange={set} />
    case 'choice':
    case 'text':
      return (
        <span class="wide">
          <Select
            {...{ id, value }}
            label={info.title}
            options={options ?? optionsOf(info)}
            describedBy={HELP_ID}
            onChange={set}
          />
        </span>
      )
  }
}

export function Switch(props: { id?: string; label?: string; on: boolean; onChange: (on: boolean) => void }): VNode {
  const { id, label, on, onChange } = props
  return (
    <input
      id={id}
      type="checkbox"
      role="switch"
      class="switch"
      aria-label={label}
      aria-describedby={HELP_ID}
      checked={on}
      onChange={({ currentTarget }) => onChange(currentTarget.checked)}
    />
  )
}

interface ControlProps {
  info: ParamInfo
  value: unknown
  /** Offers a reset, which sets `undefined`. */
  changed: boolean
  /** The engine's settings did not give the value, so it is marked as assumed. */
  assumed?: boolean
  options?: Option<unknown>[]
  onChange?: (value: unknown) => void
}

export function Control({ info, value, changed, assumed, options, onChange }: ControlProps): VNode {
  const id = `param-${encodeURIComponent(info.path)}`
  const set = onChange ?? ((next: unknown): void => changeParams({ [info.path]: next }))
  const { title, description } = info
  // The help says where a value came from, which changes once it is set.
  useEffect(() => {
    if (help.peek()?.title === title) help.value = { title, text: description }
  }, [title, description])
  return (
    <div class={`param ${info.type}-param`} {...helping(title, description)}>
      <label for={id} class={assumed ? 'assumed' : undefined}>
        <span>{info.title}</span>
      </label>
      <Editor {...{ id, info, value, set, options }} />
      {changed && (
        <IconButton class="reset" icon="reset" label={`Reset ${info.title}`} onClick={() => set(undefined)} />
      )}
    </div>
  )
}

/** Cached, so that a list of thousands of frames is not re-rendered on every change. */
export const frameOptions = perObject(({ frames }: Atlas) =>
  perObject((info: ParamInfo) =>
    optionsOf(
      info,
      frames.map(({ name }) => name),
    ),
  ),
)

/** A parameter's value under the chosen tier, and whether it is the user's or was read or assumed. */
export function shownParam(
  preset: Preset,
  info: ParamInfo,
): Pick<ControlProps, 'info' | 'value' | 'changed' | 'assumed'> {
  const value = getParam({ params: tierParams(preset, tier.value) }, info.path)
  const given = tier.value?.values.filter(({ key }) => paramOver(key) === info.path) ?? []
  if (given.length === 0) return { info, value, changed: JSON.stringify(value) !== JSON.stringify(info.default) }
  if (preset.overrides.includes(info.path)) return { info, value, changed: true }
  const cells = given.map(({ key }) => tierCellOf(preset, tier.value!, key)!)
  const sources = cells.map(({ basis, note }) => ` ${basis === 'read' ? 'Read' : 'Assumed'}: ${note}`)
  return {
    info: { ...info, description: info.description + sources.join('.') },
    value,
    changed: false,
    assumed: cells.some(({ basis }) => basis === 'assumed'),
  }
}

export function ParamControl({ info, project }: { info: ParamInfo; project: Project }): VNode {
  const { preset, art, level } = project
  const options = info.type === 'text' && art ? frameOptions(art)(info) : undefined
  // A reset goes back to what the level says.
  const given = level?.params[info.path]
  const shown = shownParam(preset, given === undefined ? info : { ...info, default: given })
  return (
    <Control
      {...shown}
      options={options}
      onChange={(next) => changeParams({ [info.path]: next === undefined ? given : next })}
    />
  )
}
