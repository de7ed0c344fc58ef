/** Where cascades end, as shares of the shadow distance. */
import type { Engine, Quality } from '../../params/quality.ts'

const GODOT = [[0.1], [0.1, 0.2], [0.1, 0.2, 0.5]]

/**
 * In a new project, for two, three and four cascades. Unreal makes each three times as deep as the last. Unity built-in
 * and Godot offer no three, so those follow their neighbours. three.js works its splits out from the camera.
 */
const STOCK_SPLITS: Record<Engine, number[][]> = {
  'unity-builtin': [[1 / 3], [1 / 7, 3 / 7], [1 / 15, 3 / 15, 7 / 15]],
  'unity-urp': [[0.25], [0.1, 0.3], [0.067, 0.2, 0.467]],
  godot3: GODOT,
  godot4: GODOT,
  unreal: [[1 / 4], [1 / 13, 4 / 13], [1 / 40, 4 / 40, 13 / 40]],
  threejs: [],
}

/** For all cascades but the last: those that are set, or else the engine's own. */
export function splitsOf({ engine, cascades, splits }: Pick<Quality, 'engine' | 'cascades' | 'splits'>): number[] {
  return splits?.slice(0, cascades - 1).sort((a, b) => a - b) ?? STOCK_SPLITS[engine][cascades - 2] ?? []
}
