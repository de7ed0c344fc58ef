/** Desktop integration: a single instance, files opened by the system, saved window bounds and crash recovery. */
import { app, dialog, screen, type BrowserWindow, type Rectangle } from 'electron'
import { z } from 'zod'
import { messageOf } from '../../core/base/errors.ts'
import type { WindowSession } from '../api/window-session.ts'
import { showMenus } from './electron-menu.ts'

const ERROR_DIALOG_MS = 15_000
/** macOS sends an event for each file of a selection. Those within this time are opened together. */
const SELECTION_MS = 100

const handedOver = z.object({ inputs: z.array(z.string()) })

/**
 * Must be called before Electron is ready, since macOS may name a file by then. False if a window is open already: it
 * has then been given this one's files.
 */
export function claimWindow(windowSession: WindowSession): boolean {
  // The inputs are passed as data, since `argv` may arrive reordered and is relative to another folder.
  if (!app.requestSingleInstanceLock({ inputs: windowSession.absolute(windowSession.given) })) return false
  app.on('second-instance', (_event, _argv, _folder, data) => {
    const theirs = handedOver.safeParse(data).data?.inputs ?? []
    if (theirs.length > 0) windowSession.events.send({ type: 'open', inputs: theirs })
  })
  const selection: string[] = []
  app.on('open-file', (event, path) => {
    event.preventDefault()
    if (selection.push(path) > 1) return
    setTimeout(() => windowSession.events.send({ type: 'open', inputs: selection.splice(0) }), SELECTION_MS)
  })
  return true
}

/** Where the window was, moved onto a display that is still there. */
export function startingBounds(windowSession: WindowSession): Rectangle {
  const saved = windowSession.store.now.bounds
  const room = (saved ? screen.getDisplayMatching(saved) : screen.getPrimaryDisplay()).workArea
  const [width, height] = [Math.min(saved?.width ?? 1600, room.width), Math.min(saved?.height ?? 1000, room.height)]
  const place = (old: number | undefined, start: number, slack: number): number =>
    old === undefined ? start + Math.round(slack / 2) : Math.min(Math.max(old, start), start + slack)
  return {
    x: place(saved?.x, room.x, room.width - width),
    y: place(saved?.y, room.y, room.height - height),
    width,
    height,
  }
}

export function setUpWindow(window: BrowserWindow, windowSession: WindowSession): void {
  showMenus(windowSession)
  windowSession.onRecent = () => {
    showMenus(windowSession)
    app.addRecentDocument(windowSession.store.now.recent[0][0])
  }
  if (windowSession.store.now.bounds?.maximized) window.maximize()
  const keepBounds = (): void =>
    windowSession.store.change({ bounds: { ...window.getNormalBounds(), maximized: window.isMaximized() } })
  window.on('resize', keepBounds).on('move', keepBounds).on('close', keepBounds)
  const raise = (): void => {
    if (window.isDestroyed()) return
    if (window.isMinimized()) window.restore()
    window.focus()
  }
  app.on('second-instance', raise).on('open-file', raise)
}

/** Reloads a crashed page. If it crashes too often, this shows a dialog, as there may be no terminal, and rejects. */
export async function reloadAfterCrash(
  window: BrowserWindow,
  windowSession: WindowSession,
  reason: string,
): Promise<void> {
  try {
    windowSession.noteCrash(reason)
  } catch (error) {
    await dialog.showMessageBox(window, {
      type: 'error',
      message: 'Shadowbench has to close',
      detail: `The cause: ${messageOf(error)}.`,
      signal: AbortSignal.timeout(ERROR_DIALOG_MS),
    })
    throw error
  }
  // Reloading from inside the `render-process-gone` handler crashes Electron.
  setTimeout(() => window.isDestroyed() || window.webContents.reload())
}
