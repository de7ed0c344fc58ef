/**
 * Each sprite is drawn twice. The copy behind blurs its alpha with a square of binomial taps, taken from a mip level
 * as coarse as their spacing so that no radius shows ghosts. It is the nearest to a Gaussian that can follow a light.
 */
import { z } from 'zod'
import type { Finding } from '../../finding.ts'
import { group, param } from '../../preset/declare.ts'
import { screenPass } from '../../render/frame.ts'
import type { Program } from '../../render/pass.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { binomialWeights, gridBlur } from '../../sprites/blur.ts'
import { batched, castBox, plainQuads, quadMesh } from '../../sprites/quads.ts'
import { reachOf, type Reach } from '../../sprites/reach.ts'
import { reviewPadding } from '../../sprites/review.ts'
import { paddedSheet } from '../../sprites/sheet.ts'
import { technique } from '../technique.ts'
import { pageMaterials, quadProgram, shadowTint, spriteProgram } from './materials.ts'
import fragment from './two-draw.frag.glsl?raw'

function blurProgram(tapsPerSide: number): Program {
  const weights = binomialWeights(tapsPerSide)
  const place = (i: number): string => (i - (tapsPerSide - 1) / 2).toFixed(1)
  const taps = weights.flatMap((down, y) =>
    weights.map((across, x) => `TAP(${place(x)}, ${place(y)}, ${(across * down).toFixed(8)})`),
  )
  return quadProgram('blurred shadow', `#define TAPS ${taps.join(' ')}\n${fragment}`)
}

function samplesFor(radiusPx: number): number {
  if (radiusPx === 0) return 1
  return radiusPx < 2 ? 9 : radiusPx <= 12 ? 25 : 49
}

function blurOf(
  scene: SpriteScene,
  samples: number | null,
): { side: number; level: number; step: number; reach: Reach } {
  const side = Math.sqrt(samples ?? samplesFor(scene.shadow.radiusPx))
  const { level, stepTexels } = gridBlur(scene, side)
  const reach = reachOf(scene, { level, spreadTexels: (stepTexels * (side - 1)) / 2, sharesQuad: false })
  return { side, level, step: stepTexels, reach }
}

export const twoDraw = technique({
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
  plan(scene: SpriteScene, { samples, order }) {
    const { side, level, step, reach } = blurOf(scene, samples)
    const sheet = paddedSheet(scene, reach)
    const shadowOf = pageMaterials(scene, sheet, blurProgram(side), ({ width, height }) => ({
      shadowTint: shadowTint(scene),
      stepUv: [step / width, step / height],
      level,
    }))
    const spriteOf = pageMaterials(scene, sheet, spriteProgram)
    const fronts = plainQuads(scene, sheet).map((quad) => ({ ...quad, material: spriteOf(quad.sprite) }))
    const backs = fronts.map(({ sprite, box }) => {
      const cast = castBox(scene, sheet.placed[sprite.frame], reach) ?? box
      return { sprite, box: cast, shiftPx: scene.shadow.offsetPx, material: shadowOf(sprite) }
    })
    const quads = order === 'interleaved' ? backs.flatMap((back, i) => [back, fronts[i]]) : [...backs, ...fronts]
    const materials = quads.map(({ material }) => material)
    return [screenPass(scene.view, batched(quadMesh(scene, sheet, quads), materials))]
  },
  review(scene, { samples, order }) {
    const underneath: Finding = {
      code: 'shadows-first',
      severity: 'info',
      subject: 'two-draw',
      message: 'All shadows are drawn first, so none falls on another sprite.',
    }
    return [
      ...reviewPadding('two-draw', scene, blurOf(scene, samples).reach),
      ...(order === 'shadows-first' ? [underneath] : []),
    ]
  },
})
