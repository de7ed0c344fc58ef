/**
 * One material whose shadow passes each draw the sprite's silhouette a little apart, before its sprite pass.
 * An engine runs all of a sprite's passes before the next sprite's, so nothing batches.
 * Few passes show as separate copies, and a very dark shadow spreads, since layers multiply where a blur adds.
 */
import { z } from 'zod'
import { group, param } from '../../preset/declare.ts'
import { screenPass } from '../../render/frame.ts'
import type { Draw } from '../../render/pass.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { spiralTaps, spriteLevel } from '../../sprites/blur.ts'
import { union } from '../../sprites/box.ts'
import { castBox, plainQuads, quadMesh } from '../../sprites/quads.ts'
import { reachOf, type Reach } from '../../sprites/reach.ts'
import { reviewPadding } from '../../sprites/review.ts'
import { paddedSheet } from '../../sprites/sheet.ts'
import { technique } from '../technique.ts'
import { pageMaterials, quadProgram, shadowUniforms, spriteProgram } from './materials.ts'
import fragment from './multi-pass.frag.glsl?raw'

const hardProgram = quadProgram('shadow pass', fragment, 'SHIFTED')
const softProgram = quadProgram('soft shadow pass', `#define SOFT\n${fragment}`, 'SHIFTED')

/** About a pass for each half pixel of radius keeps the copies from showing. */
function passesFor(radiusPx: number): number {
  return radiusPx === 0 ? 1 : Math.min(16, Math.max(4, Math.ceil(2 * radiusPx)))
}

/** A pass moves the whole quad, so it needs only the room that filtering takes. */
function passReach(scene: SpriteScene): Reach {
  return reachOf(scene, { level: spriteLevel(scene), spreadTexels: 0, sharesQuad: false })
}

export const multiPass = technique({
  id: 'multi-pass',
  title: 'Multi-pass',
  summary: 'Shadow passes, then a sprite pass. Each is a draw call for every sprite, and a softer shadow needs more.',
  params: group({
    passes: param(z.int().min(1).max(32).nullable().default(null), {
      title: 'Shadow passes',
      description: 'Copies of the silhouette that make up the blur. Auto takes 1 when hard, else 4 to 16 by softness.',
      nullLabel: 'auto',
    }),
  }),
  plan(scene: SpriteScene, params) {
    const { offsetPx, radiusPx } = scene.shadow
    const passes = params.passes ?? passesFor(radiusPx)
    const reach = passReach(scene)
    const sheet = paddedSheet(scene, reach)
    const quads = plainQuads(scene, sheet).map(({ sprite, box }) => ({
      sprite,
      box: union(box, castBox(scene, sheet.placed[sprite.frame], reach) ?? box),
    }))
    const mesh = quadMesh(scene, sheet, quads)
    const shadowOf = pageMaterials(scene, sheet, passes > 1 ? softProgram : hardProgram, () => ({
      ...shadowUniforms(scene),
      passShare: 1 / passes,
    }))
    const spriteOf = pageMaterials(scene, sheet, spriteProgram)
    const shifts = spiralTaps(passes).map((tap) => ({
      shiftPx: tap.map((part, axis) => offsetPx[axis] + (part * radiusPx) / 2),
    }))
    const draws = scene.sprites.flatMap((sprite, i): Draw[] => {
      const quad = { mesh, first: i * 6, count: 6 }
      return [
        ...shifts.map((uniforms) => ({ ...quad, material: shadowOf(sprite), uniforms })),
        { ...quad, material: spriteOf(sprite) },
      ]
    })
    return [screenPass(scene.view, draws)]
  },
  review: (scene) => reviewPadding('multi-pass', scene, passReach(scene)),
})
