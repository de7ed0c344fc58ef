/** What the window remembers between starts: the last scene, the recent files and its own place on the screen. */
import { writeFileSync } from 'atomically'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { dataFolder } from './folder.ts'

const MOST_RECENT = 10
/** A drag changes the state at every frame. This much of one can be lost in a crash. */
const WRITE_DELAY_MS = 400

const sessionSchema = z.object({
  /** The preset is checked when it is opened, so that a fault in it can be named. Its paths start at `folder`. */
  last: z.object({ folder: z.string(), preset: z.unknown() }).optional(),
  /** Each entry is the absolute paths that were opened together. The newest is first. */
  recent: z.array(z.array(z.string()).min(1)).default([]),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), maximized: z.boolean() }).optional(),
})

export type Session = z.infer<typeof sessionSchema>

export class SessionStore {
  /** There was a file, and it could not be read. */
  readonly wasDamaged: boolean = false
  private session: Session = { recent: [] }
  private readonly path: string
  private due?: NodeJS.Timeout

  constructor(
    private readonly onFailure: (message: string) => void,
    folder = dataFolder(),
  ) {
    this.path = join(folder, 'session.json')
    try {
      this.session = sessionSchema.parse(JSON.parse(readFileSync(this.path, 'utf8')))
    } catch (error) {
      this.wasDamaged = (error as NodeJS.ErrnoException).code !== 'ENOENT'
    }
  }

  get now(): Session {
    return this.session
  }

  change(patch: Partial<Session>): void {
    this.session = { ...this.session, ...patch }
    this.due ??= setTimeout(() => this.flush(), WRITE_DELAY_MS)
  }

  addRecent(paths: string[]): void {
    const others = this.session.recent.filter((entry) => entry.join('\0') !== paths.join('\0'))
    this.change({ recent: [paths, ...others].slice(0, MOST_RECENT) })
  }

  /** Synchronous, so that it can be called as the process exits. */
  flush(): void {
    if (!this.due) return
    clearTimeout(this.due)
    this.due = undefined
    try {
      writeFileSync(this.path, JSON.stringify(this.session), { timeout: 0 })
    } catch (error) {
      this.onFailure(`${this.path} cannot be written (${(error as NodeJS.ErrnoException).code})`)
    }
  }
}
