import type { TargetedKeyboardEvent, VNode } from 'preact'

interface TabsProps<Name> {
  label: string
  names: readonly Name[]
  value: Name
  onChange: (name: Name) => void
}

export function Tabs<Name extends string>({ label, names, value, onChange }: TabsProps<Name>): VNode {
  const onKeyDown = ({ key, currentTarget }: TargetedKeyboardEvent<HTMLDivElement>): void => {
    const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[key]
    if (!step) return
    const next = (names.indexOf(value) + step) % names.length
    onChange(names[next])
    currentTarget.querySelectorAll('button')[next].focus()
  }
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === value}
          tabIndex={name === value ? 0 : -1}
          onClick={() => onChange(name)}
        >
          {name}
        </button>
      ))}
    </div>
  )
}
