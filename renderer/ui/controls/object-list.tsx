/** A searchable list of all objects. Only the visible rows are rendered, since a level has thousands. */
import { computed, signal, useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { formatCount } from '../../../core/base/units.ts'
import { diagnoses, objectIds, selectObject } from '../state/selection.ts'
import { Icon } from '../widgets/icon.tsx'

const ROW_PX = 26

const query = signal('')
/** Kept while an object is open, so that going back finds the place again. */
let lastScrollPx = 0

const byName = new Intl.Collator('en', { numeric: true }).compare
const sorted = computed(() => [...objectIds.value].sort(byName))

const matches = computed(() => {
  const words = query.value.toLowerCase().split(/\s+/)
  return sorted.value.filter((id) => words.every((word) => id.toLowerCase().includes(word)))
})

const faulty = computed(
  () => new Set(diagnoses.value.filter(({ severity }) => severity === 'warning').map(({ subject }) => subject)),
)

export function ObjectList(): VNode {
  const scroller = useRef<HTMLDivElement>(null)
  const scrollPx = useSignal(lastScrollPx)
  useLayoutEffect(() => {
    scroller.current!.scrollTop = lastScrollPx
    scrollPx.value = scroller.current!.scrollTop
  }, [])
  const ids = matches.value
  const first = Math.max(0, Math.floor(scrollPx.value / ROW_PX) - 2)
  const visibleIds = ids.slice(first, first + Math.ceil(screen.height / ROW_PX) + 4)
  return (
    <div class="object-list">
      <span class="field search">
        <Icon name="search" />
        <input
          type="search"
          aria-label="Search objects"
          title="List only the objects whose names hold this text"
          placeholder={`Search ${formatCount(sorted.value.length)} objects, or click one`}
          spellcheck={false}
          value={query.value}
          onInput={({ currentTarget }) => {
            query.value = currentTarget.value
            scroller.current!.scrollTop = 0
          }}
          onKeyDown={({ key }) => key === 'Enter' && ids.length > 0 && selectObject(ids[0])}
        />
      </span>
      <div
        ref={scroller}
        class="scroll"
        onScroll={({ currentTarget }) => (scrollPx.value = lastScrollPx = currentTarget.scrollTop)}
      >
        <ul
          class="rows-of"
          aria-label="Objects"
          style={{ height: `${ids.length * ROW_PX}px`, paddingTop: `${Math.min(first, ids.length) * ROW_PX}px` }}
        >
          {visibleIds.map((id, index) => (
            <li key={id} class="row" aria-posinset={first + index + 1} aria-setsize={ids.length}>
              <button
                type="button"
                title="Show its settings, and why it casts or takes no shadow"
                onClick={() => selectObject(id)}
              >
                <span class="name">{id}</span>
                {faulty.value.has(id) && (
                  <span class="fault" role="img" aria-label="has a warning">
                    <Icon name="warning" />
                  </span>
                )}
              </button>
            </li>
          ))}
        </ul>
        {ids.length === 0 && <p class="placeholder">No object has that in its name.</p>}
      </div>
    </div>
  )
}
