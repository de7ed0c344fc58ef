/** Watches the open files, and calls back once they have changed on disk and then stayed unchanged for a moment. */
import { watch, type FSWatcher } from 'chokidar'
import { stat } from 'node:fs/promises'
import { basename, dirname, normalize } from 'node:path'

/** An exporter writes an atlas's pages and then its descriptor. Waiting this long turns those into one reload. */
const DEBOUNCE_MS = 300

export class ArtWatcher {
  private watcher?: FSWatcher
  private watched = ''
  private debounce?: NodeJS.Timeout

  constructor(private readonly onChange: () => void) {}

  /**
   * Watches these absolute paths of files and folders in place of the previous ones, and resolves once the watch is
   * ready. A file modified since `readAtMs` counts as a change.
   */
  async follow(paths: string[], readAtMs = Infinity): Promise<void> {
    if (paths.join('\0') === this.watched) return
    this.watched = paths.join('\0')
    void this.watcher?.close()
    if (paths.length === 0) return clearTimeout(this.debounce)
    // Many editors save by deleting or renaming, which ends a watch on the file itself, so its parent is watched.
    const [wanted, parents] = [new Set(paths), new Set(paths.map((path) => dirname(path)))]
    const isWanted = (path: string): boolean =>
      wanted.has(path) || (dirname(path) !== path && !basename(path).startsWith('.') && isWanted(dirname(path)))
    const watcher = (this.watcher = watch([...parents], {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      // chokidar gives paths with forward slashes on Windows too.
      ignored: (path) => !parents.has(normalize(path)) && !isWanted(normalize(path)),
    }))
    const changed = (): void => {
      clearTimeout(this.debounce)
      this.debounce = setTimeout(this.onChange, DEBOUNCE_MS)
    }
    watcher.on('all', changed)
    // If the system has run out of file watches, the user can still reload from the menu.
    watcher.on('error', () => {})
    await new Promise<void>((resolve) => watcher.once('ready', resolve))
    const stats = await Promise.all(paths.map((path) => stat(path).catch(() => null)))
    if (stats.some((each) => each && each.mtimeMs > readAtMs && each.mtimeMs <= Date.now() + 1)) changed()
  }
}
