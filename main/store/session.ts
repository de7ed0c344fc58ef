/** What the window remembers between starts: the last scene, the recent files and its own place on the screen. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { checked } from '../../core/base/checked.ts'
import { messageOf } from '../../core/base/errors.ts'
import { parseJson } from '../../core/base/json.ts'
import { parsePreset } from '../../core/preset/preset.ts'
import { writeOutput } from '../disk/write.ts'
import { dataFolder, setAside, storedText, type Notify } from './folder.ts'

const MAX_RECENT = 10
/** A drag changes the state at every frame. This much of one can be lost in a crash. */
const WRITE_DELAY_MS = 400

const sessionSchema = z.object({
  /** The preset's paths start at `folder`. */
  last: z.object({ folder: z.string(), preset: z.unknown().transform((value) => parsePreset(value)) }).optional(),
  /** Each entry is the absolute paths that were opened together. The newest is first. */
  recent: z.array(z.array(z.string()).min(1)).default([]),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), maximized: z.boolean() }).optional(),
})

export type Session = z.infer<typeof sessionSchema>

export class SessionStore {
  private session: Session = { recent: [] }
  private readonly path: string
  private due?: NodeJS.Timeout
  private isUnsaved = false
  private hasWarned = false
  /** A damaged file that could not be set aside is not written over either. */
  private isBlocked = false

  constructor(
    private readonly tell: Notify,
    folder = dataFolder(),
  ) {
    this.path = join(folder, 'session.json')
    try {
      this.read()
    } catch (error) {
      this.isBlocked = true
      this.warn(error)
    }
  }

  get now(): Session {
    return this.session
  }

  change(patch: Partial<Session>): void {
    this.session = { ...this.session, ...patch }
    this.isUnsaved = true
    this.due ??= setTimeout(() => this.flush(), WRITE_DELAY_MS)
  }

  addRecent(paths: string[]): void {
    const others = this.session.recent.filter((entry) => entry.join('\0') !== paths.join('\0'))
    this.change({ recent: [paths, ...others].slice(0, MAX_RECENT) })
  }

  /** Synchronous, so that it can be called as the process exits. */
  flush(): void {
    clearTimeout(this.due)
    this.due = undefined
    if (!this.isUnsaved || this.isBlocked) return
    try {
      writeOutput(this.path, JSON.stringify(this.session))
      this.isUnsaved = this.hasWarned = false
    } catch (error) {
      this.warn(error)
    }
  }

  private read(): void {
    if (!existsSync(this.path)) return
    try {
      this.session = checked(sessionSchema, parseJson(storedText(this.path)))
    } catch (error) {
      this.tell(setAside(this.path, 'Your last scene and recent files', error))
    }
  }

  private warn(cause: unknown): void {
    if (!this.hasWarned) this.tell(`Your settings will not be there next time. ${messageOf(cause)}.`)
    this.hasWarned = true
  }
}
