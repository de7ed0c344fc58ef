import type { Hono } from 'hono'
import { HostError } from '../../core/base/errors.ts'
import type { OpenDialog } from '../api/open-routes.ts'
import type { SaveDialogs } from '../api/save.ts'
import type { WindowSession } from '../api/window-session.ts'

export interface Page {
  /** Resolves when the user closes the page, and rejects if it crashes. */
  closed: Promise<void>
  close(): Promise<void>
}

/** Something that can show our pages: Electron, or an installed browser. */
export interface PageHost {
  /** The built app: `main/`, `renderer/` and `art/`. */
  appFolder: string
  /** With a session this opens the window, which is reloaded if it crashes. Without one it opens a hidden job page. */
  open(app: Hono, windowSession?: WindowSession): Promise<Page>
  /** False if a window is open already, and has taken over the files. Call it before anything is awaited. */
  claimWindow?: (windowSession: WindowSession) => boolean
  /** Prints a self-contained HTML page. */
  printPdf: (page: string) => Promise<Uint8Array>
  choose?: OpenDialog
  saveDialogs?: SaveDialogs
}

export const PAGE_FILES = { job: 'job.html', window: 'index.html' }

/** A page's own `@page` rule gives the paper and its margins. */
export const PDF_OPTIONS = { printBackground: true, preferCSSPageSize: true }

export const MAX_CRASHES = 3

/** A page or its browser was killed or crashed, so a new one may do better. */
export class PageCrashed extends HostError {
  constructor(readonly reason: string) {
    super(`the page that draws stopped (${reason})`)
  }
}

export function crashedTooOften(reason: string): HostError {
  return new HostError(
    `the page that draws stopped ${MAX_CRASHES} times (${reason}); the scene may need more memory than there is`,
  )
}

/** Runs `work` again each time that its page crashes, and gives up after `MAX_CRASHES` crashes. */
export async function retryingOnCrash<Value>(work: () => Promise<Value>, onDeath?: () => void): Promise<Value> {
  for (let deaths = 1; ; deaths++) {
    try {
      return await work()
    } catch (error) {
      if (!(error instanceof PageCrashed)) throw error
      if (deaths === MAX_CRASHES) throw crashedTooOften(error.reason)
      onDeath?.()
    }
  }
}
