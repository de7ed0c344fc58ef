/** What each menu item and shortcut does, and the list of them. The page reads the keys itself, in Electron too. */
import { signal } from '@preact/signals'
import type { VNode } from 'preact'
import { actionList, actionOf, type ActionId } from '../../core/features/api/actions.ts'
import { openDialog } from '../client.ts'
import { isLibraryOpen } from './state/library.ts'
import { readAgain } from './state/main-process.ts'
import { open, openScene } from './state/opening.ts'
import { savePreset } from './state/saving.ts'
import { project } from './state/session.ts'
import { redo, undo } from './state/undo.ts'
import { chooseView, layout, view, views, type PaneLayout } from './state/view-state.ts'
import { isTuneOpen } from './tuning/tune-dialog.tsx'
import { Dialog } from './widgets/dialog.tsx'

const IS_MAC = navigator.userAgent.includes('Macintosh')
const LAYOUTS: PaneLayout[] = ['grid', 'wipe', 'single']
const PANELS = '.top-bar, .controls, .viewer, .results, .findings, .heat-map'

const isListed = signal(false)

/** The next or previous item, wrapping around. If `item` is not in the list, the next is the first. */
function neighbour<Item>(items: Item[], item: Item | undefined, step: 1 | -1): Item {
  return items.at((items.indexOf(item!) + step) % items.length)!
}

function focusPanel(step: 1 | -1): void {
  const panels = [...document.querySelectorAll<HTMLElement>(PANELS)]
  const current = panels.find((panel) => panel.contains(document.activeElement))
  const next = neighbour(panels, current, step)
  // It can then hold the focus without being a stop for Tab.
  if (!next.hasAttribute('tabindex')) next.tabIndex = -1
  next.focus()
}

/**
 * Whether the focused text field holds text that is not applied yet. A `TextField` keeps its applied text in
 * `data-shown`.
 */
function isTyping(): boolean {
  const field = document.activeElement
  if (!field?.matches('textarea, input:is([type=text], [type=search], :not([type]))')) return false
  const { value, dataset } = field as HTMLInputElement
  return value !== dataset.shown && field.ariaExpanded !== 'false'
}

const HANDLERS: Record<ActionId, () => unknown> = {
  open: () => open((options) => openDialog('files', options)),
  'open-folder': () => open((options) => openDialog('folder', options)),
  reload: readAgain,
  presets: () => (isLibraryOpen.value = true),
  'save-preset': () => project.peek() && savePreset(),
  tune: () => (isTuneOpen.value = project.peek() !== null),
  sprites: () => openScene('sprites'),
  garden: () => openScene('garden'),
  lights: () => openScene('lights'),
  undo,
  redo,
  'next-view': () => chooseView(neighbour(views.peek(), view.peek(), 1)),
  'next-layout': () => (layout.value = neighbour(LAYOUTS, layout.peek(), 1)),
  'next-panel': () => focusPanel(1),
  'previous-panel': () => focusPanel(-1),
  shortcuts: () => (isListed.value = true),
}

export function perform(action: ActionId): void {
  // Only `execCommand` can reach a text field's own undo history from a menu.
  if ((action === 'undo' || action === 'redo') && isTyping()) document.execCommand(action)
  else if (!document.querySelector('dialog:modal')) HANDLERS[action]()
}

export function listenForShortcuts(): void {
  addEventListener('keydown', (event) => {
    const action = actionOf(event, IS_MAC)
    if (!action) return
    // This also keeps the key from Electron's menu, and from the browser's own shortcuts.
    event.preventDefault()
    perform(action)
  })
}

const OTHER_KEYS = [
  ['Go to the next or previous control', 'Tab, Shift+Tab'],
  ['Move a slider, the picture or the camera', 'Arrows'],
  ['Zoom the picture, fit it, or see it at 100%', '+, −, 0, 1'],
  ['Drop what was typed, or close a dialog', 'Esc'],
]

export function ShortcutList(): VNode | null {
  if (!isListed.value) return null
  const rows = actionList.map(([, { label, keys }]) => [
    label,
    keys.join(', ').replaceAll('CmdOrCtrl', IS_MAC ? '⌘' : 'Ctrl'),
  ])
  return (
    <Dialog title="Keyboard shortcuts" failure={null} actions={null} onClose={() => (isListed.value = false)}>
      <dl class="shortcuts" tabIndex={0}>
        {[...rows, ...OTHER_KEYS].flatMap(([label, keys]) => [
          <dt key={label}>{label}</dt>,
          <dd key={keys}>{keys}</dd>,
        ])}
      </dl>
    </Dialog>
  )
}
