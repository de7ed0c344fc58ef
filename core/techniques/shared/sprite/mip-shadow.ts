/** What the one-pass techniques share: softness that comes from sampling a smaller mip level. */
import { z } from 'zod'
import type { Finding } from '../../../base/finding.ts'
import { group, param } from '../../../params/declare.ts'
import type { SpriteScene } from '../../../scene/sprite-scene.ts'
import { axisOf, type SearchSpace } from '../search-space.ts'
import type { TechniqueSearch } from '../technique.ts'
import { blurLevel, sampledLevel } from './blur.ts'
import { reachOver, type Reach, type ShadowLookup } from './reach.ts'
import { spriteSpace } from './sprite-technique.ts'

export const mipLevelParam = param(z.number().min(0).max(8).nullable().default(null), {
  title: 'Mip level',
  description: 'The level that the shadow is read from; each is twice as soft as the last. Auto follows the softness.',
  step: 0.25,
  nullLabel: 'auto',
})

export const mipParams = group({ mipLevel: mipLevelParam })

export function mipLookup(scene: SpriteScene, mipLevel: number | null): ShadowLookup {
  const level = mipLevel === null ? blurLevel(scene) : sampledLevel(scene, mipLevel)
  return { level, spreadTexels: 0, sharesQuad: true }
}

/** The shadow's mip level at the scene's scale, and a reach that covers every sprite's scale. */
export function mipShadow(scene: SpriteScene, mipLevel: number | null): { level: number; reach: Reach } {
  return { level: mipLookup(scene, mipLevel).level, reach: reachOver(scene, (scaled) => mipLookup(scaled, mipLevel)) }
}

export function reviewMipmaps(technique: string, { view, shadow }: SpriteScene): Finding[] {
  if (view.texture.mipmaps || shadow.radiusPx === 0) return []
  return [
    {
      code: 'needs-mipmaps',
      severity: 'warning',
      subject: technique,
      message: 'Its softness comes from mip levels, so without them the shadow is hard.',
      fix: { text: 'Turn mipmaps on', patch: { 'texture.mipmaps': true } },
    },
  ]
}

/** The mip levels around the one that the softness asks for. */
export function mipSpace(id: string, scene: SpriteScene): SearchSpace {
  const auto = blurLevel({ ...scene, filter: 'trilinear' })
  const quarter = Math.round(auto * 4) / 4
  // A whole level takes one bilinear lookup, where a fractional level blends two.
  const levels = scene.shadow.radiusPx > 0 ? [Math.floor(auto), Math.ceil(auto), quarter - 0.25, quarter + 0.25] : []
  return spriteSpace(scene, [
    axisOf(
      `${id}.mipLevel`,
      null,
      levels.filter((level) => level >= 0 && level <= 8),
    ),
  ])
}

export function mipSearch(id: string): TechniqueSearch<SpriteScene> {
  return {
    spaces: (scene) => [mipSpace(id, scene)],
    words: { [`${id}.mipLevel`]: (level: number | null) => (level === null ? '' : `mip level ${level}`) },
  }
}
