/** Sizes a scene's shadow maps again for one phone's memory. */
import type { Quality } from '../params/quality.ts'
import type { ShadowMapSummary } from '../scene/result.ts'
import { engineOf } from './engines.ts'
import { requestOf, sizeShadowMap } from './map-sizes.ts'

/** A phone has no video memory of its own, and what an engine reports is a guess. We take this share of its memory. */
export const VIDEO_SHARE_OF_RAM = 1 / 4

export function videoMiBOf({ ramMiB }: { ramMiB: number }): number {
  return ramMiB * VIDEO_SHARE_OF_RAM
}

/** In an engine that does not look at memory, a map has one size on every phone. */
export function mapsInMemory(
  maps: ShadowMapSummary[],
  quality: Quality,
  screen: readonly [number, number],
  videoMiB: number,
): ShadowMapSummary[] {
  if (!engineOf(quality).maps.memoryLimit) return maps
  return maps.map((map) => ({
    ...map,
    ...sizeShadowMap(requestOf({ ...quality, videoMiB }, screen, map.kind, map.pixelSize)),
  }))
}
