/** The main process's state for one window, shared by the window's routes and by the host that shows it. */
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { isShareText } from '../../core/features/share/text.ts'
import { isBuiltIn } from '../../core/preset/built-in.ts'
import type { Preset } from '../../core/preset/preset.ts'
import { crashedTooOften, MAX_CRASHES } from '../hosts/host.ts'
import { rebased } from '../paths.ts'
import type { Notify } from '../store/folder.ts'
import { SessionStore } from '../store/session.ts'
import { ArtWatcher } from './art-watcher.ts'
import { WindowEvents } from './events.ts'

/** Page crashes this close together are assumed to have one cause. */
const SAME_CAUSE_MS = 60_000

export interface OpenScene {
  preset: Preset
  /** Its files were uploaded by a browser, so its paths are relative to the upload. */
  uploaded: boolean
}

export class WindowSession {
  readonly events = new WindowEvents()
  readonly notify: Notify = (message) => this.events.send({ type: 'failure', message })
  readonly store = new SessionStore(this.notify)
  onRecent?: () => void
  /** The scene has crashed its page twice, and must not be opened again. */
  sceneCrashesPage = false

  /** What the user named last, which may be a preset, and the files that the scene was read from. */
  private named: string[] = []
  private read: string[] = []
  private readAtMs = Date.now()
  private readonly watcher = new ArtWatcher(() => this.events.send({ type: 'files-changed' }))
  /** Uploads last only as long as this process, so their settings are not stored. */
  private uploaded?: Preset
  private crashTimesMs: number[] = []

  /**
   * `given` is what to open first. It is emptied once a page has a scene, so that a page which is loaded again goes on
   * from there. Paths, here and in the window's preset, are relative to `folder`.
   */
  constructor(
    public given: string[],
    readonly folder: string,
  ) {}

  openFiles(): string[] {
    return [...this.named, ...this.read]
  }

  /** Makes file paths absolute. Built-in preset names, a share text and the pieces of one are left as they are. */
  absolute(inputs: string[]): string[] {
    const hasText = inputs.some(isShareText)
    return inputs.map((input) => {
      const path = resolve(this.folder, input)
      return isBuiltIn(input) || (hasText && !existsSync(path)) ? input : path
    })
  }

  lastScene(): OpenScene | undefined {
    if (this.uploaded) return { preset: this.uploaded, uploaded: true }
    const { last } = this.store.now
    return last && { preset: rebased(last.preset, last.folder, this.folder), uploaded: false }
  }

  keep({ preset, uploaded }: OpenScene): void {
    const refs = uploaded ? [] : [...preset.inputs, ...preset.dependencies]
    this.read = refs.map(({ path }) => resolve(this.folder, path))
    void this.watcher.follow(this.read, this.readAtMs)
    this.given = []
    this.uploaded = uploaded ? preset : undefined
    if (!uploaded) this.store.change({ last: { folder: this.folder, preset } })
  }

  forgetScene(): void {
    this.sceneCrashesPage = false
    if (!this.uploaded) this.store.change({ last: undefined })
    this.uploaded = undefined
  }

  /** `inputs` are empty unless the user named them. */
  noteOpened(inputs: string[]): void {
    this.readAtMs = Date.now()
    if (inputs.length === 0) return
    this.named = this.absolute(inputs)
    if (inputs.every(isBuiltIn) || inputs.some(isShareText)) return
    this.store.addRecent(this.named)
    this.onRecent?.()
  }

  /**
   * Records a page crash before the page is reloaded. After the first crash the scene is kept, after the second it is
   * closed, and the third throws.
   */
  noteCrash(reason: string): void {
    this.crashTimesMs = [...this.crashTimesMs.filter((atMs) => Date.now() - atMs < SAME_CAUSE_MS), Date.now()]
    if (this.crashTimesMs.length >= MAX_CRASHES) throw crashedTooOften(reason)
    this.events.dropListeners()
    if (this.crashTimesMs.length === 1) return this.notify(`The window stopped (${reason}), and was loaded again.`)
    this.notify(`The window stopped twice (${reason}). Its scene may need more memory than there is, so it was closed.`)
    this.sceneCrashesPage = this.given.length === 0
    this.given = []
  }
}
