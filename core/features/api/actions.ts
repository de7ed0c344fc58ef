/** What the menus and shortcuts do. Electron builds its menus from this list, and the page its keys and their help. */

export interface Action {
  label: string
  menu: 'File' | 'Edit' | 'View' | 'Help'
  /** As Electron writes accelerators. A menu shows the first. */
  keys: string[]
  /** A separator is drawn above it in its menu. */
  startsGroup?: boolean
}

const ACTIONS = {
  open: { label: 'Open…', menu: 'File', keys: ['CmdOrCtrl+O'] },
  'open-folder': { label: 'Open Folder…', menu: 'File', keys: ['CmdOrCtrl+Shift+O'] },
  reload: { label: 'Read the Files Again', menu: 'File', keys: ['CmdOrCtrl+R'] },
  presets: { label: 'Presets…', menu: 'File', keys: ['CmdOrCtrl+K'], startsGroup: true },
  'save-preset': { label: 'Save Preset…', menu: 'File', keys: ['CmdOrCtrl+S'] },
  sprites: { label: 'Built-in Sprites', menu: 'File', keys: ['CmdOrCtrl+1'], startsGroup: true },
  garden: { label: 'Built-in Garden', menu: 'File', keys: ['CmdOrCtrl+2'] },
  lights: { label: 'Built-in Lights', menu: 'File', keys: ['CmdOrCtrl+3'] },
  undo: { label: 'Undo', menu: 'Edit', keys: ['CmdOrCtrl+Z'] },
  redo: { label: 'Redo', menu: 'Edit', keys: ['CmdOrCtrl+Shift+Z', 'CmdOrCtrl+Y'] },
  tune: { label: 'Fit to Budget…', menu: 'Edit', keys: ['CmdOrCtrl+B'], startsGroup: true },
  'next-view': { label: 'Next View', menu: 'View', keys: ['CmdOrCtrl+D'] },
  'next-layout': { label: 'Next Layout', menu: 'View', keys: ['CmdOrCtrl+L'] },
  'next-panel': { label: 'Go to the Next Panel', menu: 'View', keys: ['F6'], startsGroup: true },
  'previous-panel': { label: 'Go to the Previous Panel', menu: 'View', keys: ['Shift+F6'] },
  shortcuts: { label: 'Keyboard Shortcuts', menu: 'Help', keys: ['F1'] },
} satisfies Record<string, Action>

export type ActionId = keyof typeof ACTIONS

export const actionList = Object.entries(ACTIONS) as [ActionId, Action][]

export interface KeyPress {
  key: string
  code: string
  ctrlKey: boolean
  metaKey: boolean
  shiftKey: boolean
  altKey: boolean
}

export function actionOf(press: KeyPress, isMac: boolean): ActionId | undefined {
  const [command, other] = isMac ? [press.metaKey, press.ctrlKey] : [press.ctrlKey, press.metaKey]
  if (other || press.altKey) return undefined
  // A Latin letter matches wherever the layout puts it. Cyrillic letters, and digits on a French layout, match by
  // physical key.
  const isLatinLayout = /^[ -~]$/.test(press.key) && !press.code.startsWith('Digit')
  const key = isLatinLayout ? press.key.toUpperCase() : press.code.replace(/^(Key|Digit)/, '')
  const pressed = [command && 'CmdOrCtrl', press.shiftKey && 'Shift', key].filter(Boolean).join('+')
  return actionList.find(([, { keys }]) => keys.includes(pressed))?.[0]
}

/** Events that the main process pushes to the window. */
export type WindowEvent =
  | { type: 'action'; action: ActionId }
  | { type: 'open'; inputs: string[] }
  | { type: 'files-changed' }
  | { type: 'failure'; message: string }
