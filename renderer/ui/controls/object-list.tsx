/** A searchable list of all objects. Only the visible rows are rendered, since a level has thousands. */
import { computed, signal, useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { formatCount } from '../../../core/base/units.ts'
import { diagnoses, moverIds, objectIds, selectObject } from '../state/selection.ts'
import { changeParams, project } from '../state/session.ts'
import { Icon } from '../widgets/icon.tsx'

const ROW_PX = 26

const query = signal('')
/** Kept while an object is open, so that going back finds the place again. */
let lastScrollPx = 0

const byName = new Intl.Collator('en', { numeric: true }).compare
const model = computed(() => project.value?.model)
const prefabs = computed(() => new Map(model.value?.nodes.map(({ id, flags }) => [id, flags?.prefab ?? ''])))
const sorted = computed(() => [...objectIds.value].sort(byName))

/** An object is found by its id, by its prefab's name, and by the word "moves" if it does. */
const matches = computed(() => {
  const words = query.value.toLowerCase().split(/\s+/).filter(Boolean)
  if (words.length === 0) return sorted.value
  return sorted.value.filter((id) => {
    const text = `${id} ${prefabs.value.get(id) ?? ''}`.toLowerCase()
    return words.every((word) => text.includes(word) || (word === 'moves' && moverIds.value.has(id)))
  })
})

/** Corrects what moves for all the objects that were found, such as every coin. */
function MarkAll({ ids }: { ids: string[] }): VNode {
  const button = (label: string, moves: boolean): VNode => (
    <button
      type="button"
      class="button"
      title={`Set Moves ${moves ? 'on' : 'off'} for every object that is listed`}
      onClick={() => changeParams(Object.fromEntries(ids.map((id) => [`objects.${id}.moves`, moves])))}
    >
      {label}
    </button>
  )
  return (
    <div class="adders mark-all" role="group" aria-label="The listed objects">
      {button('All move', true)}
      {button('All stand still', false)}
    </div>
  )
}

/** A long id is cut in the middle, since its first and last names are what tell it from the others. */
function ObjectName({ id }: { id: string }): VNode {
  const at = id.lastIndexOf('/')
  if (at < 0) return <span class="name">{id}</span>
  return (
    <span class="name path">
      <span class="name">{id.slice(0, at)}</span>
      <span class="name">{id.slice(at)}</span>
    </span>
  )
}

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
          title="List only the objects whose name or prefab holds this text. Type 'moves' for those that move"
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
      {ids.length > 1 && ids !== sorted.value && <MarkAll ids={ids} />}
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
                title={`${id}: show its settings, and why it casts or takes no shadow`}
                onClick={() => selectObject(id)}
              >
                <ObjectName id={id} />
                {moverIds.value.has(id) && (
                  <span class="moves" aria-hidden="true">
                    moves
                  </span>
                )}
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
