import type { Hono } from 'hono'
import type { Desk } from '../api/desk.ts'
import type { WindowRequest } from '../api/window-app.ts'

export interface Page {
  /** Resolves when the user closes the page, and rejects if it dies. */
  closed: Promise<void>
  close(): Promise<void>
}

/** Something that can show our pages: Electron, or an installed browser. */
export interface PageHost {
  /** The built app: `main/`, `renderer/` and `art/`. */
  appFolder: string
  /** `job` is hidden, `window` is the interface. */
  open(app: Hono, page: 'job' | 'window', desk?: Desk): Promise<Page>
  /** False if a window is open already, and has taken over the files. Call it before anything is awaited. */
  claimWindow?: (desk: Desk) => boolean
  /** Prints a page that needs nothing outside itself. */
  printPdf: (page: string) => Promise<Uint8Array>
  choose?: WindowRequest['choose']
  saveDialogs?: WindowRequest['saveDialogs']
}

export const PAGE_FILES = { job: 'job.html', window: 'index.html' }
