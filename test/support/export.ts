import type { TargetId } from '../../core/engines/targets.ts'
import { exportProject, type ExportProject } from '../../core/features/export/export.ts'
import { atlasOf, frameAt, paint } from './sprites.ts'

export function exportedTexts(project: ExportProject, target: TargetId, technique?: string) {
  const { files } = exportProject(project, target, technique)
  return Object.fromEntries(files.map(({ name, content }) => [name, content as string]))
}

/**
 * Straight alpha, with each frame's colour spread around it as an engine's importer leaves it. The frames are nearer
 * each other than the tests' offsets, and the second is stored turned. Both start on a mip cell, as the preview's do.
 */
export function spreadAtlas() {
  const frames = [frameAt('plain', 8, 8, 20, 28), frameAt('turned', 40, 8, 16, 24, { rotation: 'clockwise' })]
  frames[1].sourceSize = { width: 24, height: 16 }
  const image = paint(64, 64, (x, y) => {
    const { rect } = frames[Number(x > 32)]
    const [u, v] = [(x - rect.x) / rect.width, (y - rect.y) / rect.height]
    const alpha = u < 0 || u >= 1 || v < 0 || v >= 1 ? 0 : u < 0.45 ? 255 : v > 0.6 ? 140 : 0
    return x > 32 ? [40, 90, 250, alpha] : [250, 200, 60, alpha]
  })
  return atlasOf(image, frames)
}
