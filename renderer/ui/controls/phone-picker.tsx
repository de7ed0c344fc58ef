import { useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import type { GpuProfile } from '../../../core/cost/profile.ts'
import { searchProfiles } from '../../../core/cost/profiles.ts'
import { phone, phones } from '../state/session.ts'
import { Icon } from '../widgets/icon.tsx'

function nameOf({ devices, name }: GpuProfile): string {
  return devices.join(', ') || name
}

/** A combobox: closed it names the phone, and open it searches by phone, chip or GPU. */
export function PhonePicker(): VNode {
  /** Null while the list is closed. */
  const query = useSignal<string | null>(null)
  const active = useSignal(0)
  const open = query.value !== null
  const matches = query.value ? searchProfiles(query.value, phones.value) : phones.value

  const start = (): void => {
    if (query.peek() !== null) return
    query.value = ''
    active.value = Math.max(
      0,
      phones.peek().findIndex(({ id }) => id === phone.peek().id),
    )
  }
  const choose = (profile: GpuProfile | undefined): void => {
    if (!profile) return
    phone.value = profile
    query.value = null
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (event.key === 'Escape') query.value = null
    else if (!step && event.key !== 'Enter') return
    else if (!open) start()
    else if (step) active.value = Math.max(0, Math.min(matches.length - 1, active.value + step))
    else choose(matches[active.value])
    event.preventDefault()
  }

  return (
    <div class="phone-picker">
      <Icon name="phone" />
      <input
        type="text"
        role="combobox"
        aria-label="Phone"
        title="The phone that the verdict speaks of. Type a phone, a chip or a GPU to search."
        aria-expanded={open}
        aria-controls="phone-list"
        aria-autocomplete="list"
        aria-activedescendant={open && matches.length > 0 ? `phone-${active.value}` : undefined}
        autocomplete="off"
        spellcheck={false}
        // The name is the placeholder, so that typing always starts a fresh search.
        placeholder={open ? 'Search by phone, chip or GPU' : nameOf(phone.value)}
        value={query.value ?? ''}
        onClick={start}
        onBlur={() => (query.value = null)}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          query.value = currentTarget.value
          active.value = 0
        }}
      />
      <Icon name="down" />
      {open && (
        <ul id="phone-list" role="listbox" aria-label="Phones" onMouseDown={(event) => event.preventDefault()}>
          {matches.map((profile, index) => (
            <li
              key={profile.id}
              id={`phone-${index}`}
              role="option"
              aria-selected={profile.id === phone.value.id}
              class={index === active.value ? 'active' : undefined}
              ref={(item) => {
                if (index === active.value) item?.scrollIntoView({ block: 'nearest' })
              }}
              onPointerMove={() => (active.value = index)}
              onClick={() => choose(profile)}
            >
              <span>{nameOf(profile)}</span>
              <span class="year">{profile.year}</span>
              <span class="chip">{[profile.name, profile.soc].filter(Boolean).join(' · ')}</span>
            </li>
          ))}
          {matches.length === 0 && (
            <li role="presentation" class="empty">
              No phone matches. Try its chip or GPU, such as Helio or Adreno.
            </li>
          )}
        </ul>
      )}
    </div>
  )
}
