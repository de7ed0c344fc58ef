import type { Quality } from '../../engines/quality.ts'
import { ENGINE_SPLITS } from '../../lighting/cascades.ts'

/** Where all cascades but the last end, as the preview draws them. */
export function splitsOf({ engine, cascades, splits }: Quality): number[] {
  const stock = engine === 'threejs' ? undefined : ENGINE_SPLITS[engine][cascades - 2]
  return splits?.slice(0, cascades - 1).sort((a, b) => a - b) ?? stock ?? []
}
