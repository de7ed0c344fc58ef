/** What the main process knows of the window's work, shared by the window's routes and by the host that shows it. */
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { isBuiltIn } from '../../core/preset/built-in.ts'
import { parsePreset, type Preset } from '../../core/preset/preset.ts'
import { isShareText } from '../../core/share/text.ts'
import { bundleOf } from '../import/mounts.ts'
import { rebased } from '../paths.ts'
import { SessionStore } from '../store/session.ts'
import { ArtWatcher } from './art-watcher.ts'
import { WindowEvents } from './events.ts'

export class Desk {
  readonly events = new WindowEvents()
  readonly store = new SessionStore((cause) => this.warnOnce(`Your settings will not be there next time: ${cause}.`))
  onRecent?: () => void

  /** What the user named last, which may be a preset, and the files that the scene was read from. */
  private named: string[] = []
  private read: string[] = []
  private readonly watcher = new ArtWatcher(() => this.events.send({ type: 'files-changed' }))
  private hasWarned = false
  /** Why the last state is not to be had. */
  private loss = this.store.wasDamaged ? 'The file that held it is damaged.' : undefined

  /**
   * `given` is what to open first. It is emptied once a page has a scene, so that a page which is loaded again goes on
   * from there. Paths, here and in the window's preset, are relative to `folder`.
   */
  constructor(
    public given: string[],
    readonly folder: string,
  ) {}

  openFiles(): Promise<string[]> {
    return Promise.all([...this.named, ...this.read].map(async (path) => (await bundleOf(path)) ?? path))
  }

  /** Names of built-in scenes stay as they are, and so do a shared text and its pieces. */
  absolute(inputs: string[]): string[] {
    const hasText = inputs.some(isShareText)
    return inputs.map((input) => {
      const path = resolve(this.folder, input)
      return isBuiltIn(input) || (hasText && !existsSync(path)) ? input : path
    })
  }

  /** Throws if there was one and it cannot be had. */
  lastPreset(): Preset | undefined {
    if (this.loss) throw new Error(this.loss)
    const { last } = this.store.now
    return last && rebased(parsePreset(last.preset), last.folder, this.folder)
  }

  /** Null for files that a browser sent, which have no place on this disk to come back to. */
  keep(preset: Preset | null): void {
    const refs = preset ? [...preset.inputs, ...preset.dependencies] : []
    this.read = refs.map(({ path }) => resolve(this.folder, path))
    void this.watcher.follow(this.read)
    if (!preset) return
    this.given = []
    this.loss = undefined
    this.store.change({ last: { folder: this.folder, preset } })
  }

  /** For a state that must not be opened again. */
  abandon(cause: string): void {
    this.given = []
    this.loss = cause
    this.store.change({ last: undefined })
  }

  noteOpened(inputs: string[]): void {
    this.named = this.absolute(inputs)
    if (inputs.every(isBuiltIn) || inputs.some(isShareText)) return
    this.store.addRecent(this.named)
    this.onRecent?.()
  }

  private warnOnce(message: string): void {
    if (!this.hasWarned) this.events.send({ type: 'failure', message })
    this.hasWarned = true
  }
}
