/** Says when the open files have changed on disk and have then been left alone for a moment. */
import { watch, type FSWatcher } from 'chokidar'
import { stat } from 'node:fs/promises'
import { basename, dirname, normalize } from 'node:path'

/** An exporter writes its pages and then their descriptor, which should come to one reload. */
const QUIET_MS = 300

export class ArtWatcher {
  private watcher?: FSWatcher
  private watched = ''
  private quiet?: NodeJS.Timeout

  constructor(private readonly onChange: () => void) {}

  /** Absolute paths of files and folders, in place of the last ones, and when they were read. Resolves once they are watched. */
  async follow(paths: string[], readAtMs = Infinity): Promise<void> {
    if (paths.join('\0') === this.watched) return
    this.watched = paths.join('\0')
    void this.watcher?.close()
    if (paths.length === 0) return clearTimeout(this.quiet)
    // Many editors save by deleting or renaming, which only a watch on the parent folder outlives.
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
      clearTimeout(this.quiet)
      this.quiet = setTimeout(this.onChange, QUIET_MS)
    }
    watcher.on('all', changed)
    // A system that has run out of watches still has the menu's command to read the files again.
    watcher.on('error', () => {})
    await new Promise<void>((resolve) => watcher.once('ready', resolve))
    const stats = await Promise.all(paths.map((path) => stat(path).catch(() => null)))
    if (stats.some((each) => each && each.mtimeMs > readAtMs && each.mtimeMs <= Date.now() + 1)) changed()
  }
}
