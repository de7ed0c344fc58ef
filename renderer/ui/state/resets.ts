/**
 * Stops drawing after repeated driver resets. A scene that hangs the GPU would otherwise be drawn again after each
 * reset, and freeze the desktop for good.
 */
import { MAX_LOSSES, type BorrowGpu } from '../../measure/attempts.ts'
import { project, showError } from './session.ts'

/** Losses this close together are taken to have one cause. */
const SAME_CAUSE_MS = 60_000

export function stopAfterResets(canvas: HTMLCanvasElement, borrowGpu: BorrowGpu): void {
  let lossesMs: number[] = []
  let resume = (): void => {}
  project.subscribe(() => resume())
  canvas.addEventListener('webglcontextlost', () => {
    lossesMs = [...lossesMs.filter((atMs) => performance.now() - atMs < SAME_CAUSE_MS), performance.now()]
    if (lossesMs.length < MAX_LOSSES) return
    resume()
    const changed = new Promise<void>((resolve) => (resume = resolve))
    void borrowGpu(() => changed)
    showError(
      `The graphics driver was reset ${lossesMs.length} times in a minute, so drawing has stopped. Choose lighter ` +
        'settings to go on. If the picture does not come back, start Shadowbench again: your settings are kept.',
    )
  })
}
