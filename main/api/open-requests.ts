/**
 * Tracks the progress and cancellation of requests to open a project, by the id that the page gave each. It is needed
 * because a request's own abort signal never fires in Electron.
 */
import type { OpenProgress } from '../../core/features/api/messages.ts'

/** A page opens one project at a time. More are kept only for requests that are late. */
const MAX_KEPT = 16

export interface OpenRequestState {
  controller: AbortController
  progress: OpenProgress | null
}

export class OpenRequestTracker {
  private readonly byId = new Map<string, OpenRequestState>()

  /** Creates the entry on first use, since a cancel request can arrive before a large upload does. */
  of(id: string): OpenRequestState {
    if (!this.byId.has(id)) this.byId.set(id, { controller: new AbortController(), progress: null })
    if (this.byId.size > MAX_KEPT) this.byId.delete(this.byId.keys().next().value!)
    return this.byId.get(id)!
  }
}
