/** What becomes of a scene's shadow maps in one phone's memory. */
import type { GpuProfile } from '../cost/profile.ts'
import type { Quality } from '../params/quality.ts'
import type { ShadowMapSummary } from '../run/run.ts'
import { requestOf, sizeShadowMap } from './shared/map-size.ts'

/** A phone has no video memory of its own, and what an engine reports is a guess. This share of its memory is ours. */
export const VIDEO_SHARE_OF_RAM = 1 / 4

export function videoMiBOf({ ramMiB }: Pick<GpuProfile, 'ramMiB'>): number {
  return ramMiB * VIDEO_SHARE_OF_RAM
}

/** Only Unity built-in looks at memory. In the other engines a map has one size on every phone. */
export function mapsInMemory(
  maps: ShadowMapSummary[],
  quality: Quality,
  screen: readonly [number, number],
  videoMiB: number,
): ShadowMapSummary[] {
  if (quality.engine !== 'unity-builtin') return maps
  return maps.map((map) => ({
    ...map,
    ...sizeShadowMap(requestOf({ ...quality, videoMiB }, screen, map.kind, map.pixelSize)),
  }))
}
