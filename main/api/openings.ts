/** The projects being opened, by the id that the page gave each request. A request's own signal never fires in Electron. */
import type { OpenProgress } from '../../core/features/api/messages.ts'

/** A page opens one project at a time. More are kept only for requests that are late. */
const MAX_KEPT = 16

export interface Opening {
  controller: AbortController
  progress: OpenProgress | null
}

export class Openings {
  private readonly byId = new Map<string, Opening>()

  /** Made at the first mention, since a cancel can overtake a large upload. */
  of(id: string): Opening {
    if (!this.byId.has(id)) this.byId.set(id, { controller: new AbortController(), progress: null })
    if (this.byId.size > MAX_KEPT) this.byId.delete(this.byId.keys().next().value!)
    return this.byId.get(id)!
  }
}
