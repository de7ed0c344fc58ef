/**
 * Each sprite is drawn twice. The copy behind blurs its alpha with a square of binomial taps, taken from a mip level
 * as coarse as their spacing so that no radius shows ghosts. It is the nearest to a Gaussian that can follow a light.
 */
import { z } from 'zod'
import type { Finding } from '../../base/finding.ts'
import type { Program } from '../../frame/pass.ts'
import { group, param } from '../../params/declare.ts'
import { screenPass } from '../../scene/screen-pass.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { byScale, widestRadiusPx } from '../../scenes/sprites/scales.ts'
import { binomialWeights, gridBlur } from '../shared/sprite/blur.ts'
import { paddedSheet } from '../shared/sprite/gpu-atlas.ts'
import {
  pageMaterials,
  quadProgram,
  shadowMaterials,
  shadowTint,
  spriteProgram,
  spriteTechnique,
} from '../shared/sprite/materials.ts'
import { batched, castBox, plainQuads } from '../shared/sprite/quads.ts'
import { reachOf, reachOver, type Reach, type ShadowLookup } from '../shared/sprite/reach.ts'
import { reviewPadding } from '../shared/sprite/review.ts'
import fragment from './two-draw.frag.glsl?raw'

/** Each tap's steps from the middle and its weight, as a shader's literals. */
export function blurTaps(tapsPerSide: number): [x: string, y: string, weight: string][] {
  const weights = binomialWeights(tapsPerSide)
  const place = (i: number): string => (i - (tapsPerSide - 1) / 2).toFixed(1)
  return weights.flatMap((down, y) =>
    weights.map((across, x): [string, string, string] => [place(x), place(y), (across * down).toFixed(8)]),
  )
}

function blurProgram(tapsPerSide: number): Program {
  const taps = blurTaps(tapsPerSide).map((tap) => `TAP(${tap.join(', ')})`)
  return { ...quadProgram('blurred shadow', `#define TAPS ${taps.join(' ')}\n${fragment}`), samples: taps.length }
}

function samplesFor(radiusPx: number): number {
  if (radiusPx === 0) return 1
  return radiusPx < 2 ? 9 : radiusPx <= 12 ? 25 : 49
}

export function sideOf(scene: SpriteScene, samples: number | null): number {
  return Math.sqrt(samples ?? samplesFor(widestRadiusPx(scene)))
}

export function blurOf(scene: SpriteScene, side: number): ShadowLookup & { stepTexels: number } {
  const { level, stepTexels } = gridBlur(scene, side)
  return { level, stepTexels, spreadTexels: (stepTexels * (side - 1)) / 2, sharesQuad: false }
}

function blurReach(scene: SpriteScene, samples: number | null): Reach {
  const side = sideOf(scene, samples)
  return reachOver(scene, (scaled) => blurOf(scaled, side))
}

export const twoDraw = spriteTechnique({
  id: 'two-draw',
  title: 'Two-draw',
  summary: 'A second copy of each sprite blurs itself with many samples. The best live shadow, and the most sampling.',
  params: group({
    samples: param(z.literal([1, 4, 9, 16, 25, 49, 81]).nullable().default(null), {
      title: 'Samples',
      description: 'Texture samples for each pixel of shadow. Auto takes 1 when hard, else 9 to 49 by softness.',
      nullLabel: 'auto',
    }),
    order: param(z.enum(['interleaved', 'shadows-first']).default('interleaved'), {
      title: 'Order',
      description: 'All shadows first is two batches, but then no shadow falls on another sprite.',
    }),
  }),
  reach: (scene, { samples }) => blurReach(scene, samples),
  plan(scene: SpriteScene, { samples, order }) {
    const side = sideOf(scene, samples)
    const sheet = paddedSheet(scene, blurReach(scene, samples))
    const shadowOf = byScale(scene, (scaled) => {
      const blur = blurOf(scaled, side)
      return { ...blur, reach: reachOf(scaled, blur), offsetPx: scaled.shadow.offsetPx }
    })
    const tint = shadowTint(scene)
    const { materialOf, values } = shadowMaterials(scene, sheet, blurProgram(side), (sprite, { width, height }) => {
      const { level, stepTexels } = shadowOf(sprite)
      return { shadowTint: tint, stepUv: [stepTexels / width, stepTexels / height], level: [level] }
    })
    const spriteOf = pageMaterials(scene, sheet, spriteProgram)
    const fronts = plainQuads(scene, sheet).map((quad) => ({
      sprite: quad.sprite,
      box: quad.box,
      material: spriteOf(quad),
    }))
    const backs = fronts.map((front) => {
      const { sprite, box } = front
      if (!sprite.casts) return []
      const { reach, offsetPx } = shadowOf(sprite)
      const cast = castBox(scene, sheet.placed[sprite.frame], reach) ?? box
      return [{ sprite, box: cast, shiftPx: offsetPx, material: materialOf(front) }]
    })
    const quads =
      order === 'interleaved' ? backs.flatMap((back, i) => [...back, fronts[i]]) : [...backs.flat(), ...fronts]
    return [
      screenPass(
        scene.view,
        batched(scene, sheet, quads, ({ material }) => material, values),
      ),
    ]
  },
  review(scene, { samples, order }) {
    const underneath: Finding = {
      code: 'shadows-first',
      severity: 'info',
      subject: 'two-draw',
      message: 'All shadows are drawn first, so none falls on another sprite.',
    }
    return [
      ...reviewPadding('two-draw', scene, blurReach(scene, samples)),
      ...(order === 'shadows-first' ? [underneath] : []),
    ]
  },
})
