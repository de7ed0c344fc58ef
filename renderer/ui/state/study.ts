/** Reads the texels of newly opened art a slice at a time. Planning would do it all at once, and stall the window. */
import type { Project } from '../../../core/run/stage.ts'
import { silhouetteOf } from '../../../core/sprites/outline.ts'
import { inksOf } from '../../../core/sprites/padding.ts'
import { SLICE_MS } from '../../gl/loading.ts'
import { nextTask } from '../../gl/queries.ts'

export async function studied<Opened extends Project | null>(opened: Opened, signal: AbortSignal): Promise<Opened> {
  if (opened?.preset.scene !== 'sprites' || !opened.art) return opened
  let sinceMs = performance.now()
  for (const index of opened.art.frames.keys()) {
    inksOf(opened.art, index + 1)
    silhouetteOf(opened.art, index)
    if (performance.now() - sinceMs < SLICE_MS) continue
    await nextTask()
    signal.throwIfAborted()
    sinceMs = performance.now()
  }
  return opened
}
