/** Inputs that know nothing of presets. */
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { Icon, type IconName } from './icon.tsx'
import { shownNumber, typedNumber } from './typed-number.ts'

interface TextFieldProps {
  id?: string
  label: string
  text: string
  unit?: string
  placeholder?: string
  describedBy?: string
  /** Help, for a field outside the settings panel. */
  title?: string
  numeric?: boolean
  onCommit: (text: string) => void
}

/** Takes effect on Enter or on leaving, so that the 1 on the way to 1000 is never applied. */
export function TextField({
  id,
  label,
  text,
  unit,
  placeholder,
  describedBy,
  title,
  numeric,
  onCommit,
}: TextFieldProps): VNode {
  return (
    <span class="field" title={title}>
      <input
        id={id}
        type="text"
        inputMode={numeric ? 'decimal' : 'text'}
        autocomplete="off"
        spellcheck={false}
        aria-label={label}
        aria-describedby={describedBy}
        placeholder={placeholder}
        // Unlike `value`, this writes only when `text` changes, so a re-render leaves half-typed text alone.
        ref={(input) => {
          if (input && input.dataset.shown !== text) input.value = input.dataset.shown = text
        }}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Escape') currentTarget.value = text
        }}
        onChange={({ currentTarget }) => {
          const typed = currentTarget.value
          // What is accepted comes back as the new `text`. What is refused must not stay on show.
          currentTarget.value = text
          onCommit(typed)
        }}
      />
      {unit && <span class="unit">{unit}</span>}
    </span>
  )
}

type NumberFieldProps = Omit<TextFieldProps, 'text' | 'onCommit'> & {
  value: number | null
  /** Gets the raw text if it is not a number, and null for an empty field that has a placeholder. */
  onCommit: (value: number | string | null) => void
}

export function NumberField({ value, onCommit, ...field }: NumberFieldProps): VNode {
  const meansNull = (text: string): boolean => !!field.placeholder && ['', field.placeholder].includes(text.trim())
  return (
    <TextField
      {...field}
      numeric
      text={value === null ? '' : shownNumber(value)}
      onCommit={(text) => onCommit(meansNull(text) ? null : typedNumber(text))}
    />
  )
}

export interface Option<Value> {
  value: Value
  label: string
  /** A segment shows this in place of its label. */
  icon?: IconName
  help?: string
}

interface ChoiceProps<Value> {
  label: string
  options: Option<Value>[]
  value: Value
  onChange: (value: Value) => void
}

export function Select<Value>(
  props: ChoiceProps<Value> & { id?: string; describedBy?: string; title?: string },
): VNode {
  const { id, label, describedBy, options, value, onChange } = props
  const list = useMemo(
    () => (
      <>
        {options.map((option, index) => (
          <option key={index} value={index}>
            {option.label}
          </option>
        ))}
      </>
    ),
    [options],
  )
  return (
    <span class="select" title={props.title}>
      <select
        id={id}
        aria-label={label}
        aria-describedby={describedBy}
        value={options.findIndex((option) => option.value === value)}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex].value)}
      >
        {list}
      </select>
      <Icon name="down" />
    </span>
  )
}

export function Segments<Value>(props: ChoiceProps<Value>): VNode {
  return (
    <div class="segments" role="group" aria-label={props.label}>
      {props.options.map(({ value, label, icon, help }) => (
        <button
          key={label}
          type="button"
          aria-pressed={value === props.value}
          aria-label={icon && label}
          title={help ?? (icon && label)}
          onClick={() => props.onChange(value)}
        >
          {icon ? <Icon name={icon} /> : label}
        </button>
      ))}
    </div>
  )
}
