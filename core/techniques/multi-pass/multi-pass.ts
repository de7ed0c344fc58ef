/**
 * One material whose shadow passes each draw the sprite's silhouette a little apart, before its sprite pass.
 * An engine runs all of a sprite's passes before the next sprite's, so nothing batches.
 * Few passes show as separate copies, and a very dark shadow spreads, since layers multiply where a blur adds.
 */
import { z } from 'zod'
import { union } from '../../base/box.ts'
import { plural } from '../../base/units.ts'
import { decimal } from '../../engines/shared/code.ts'
import { functionOf } from '../../frame/glsl.ts'
import type { Draw } from '../../frame/pass.ts'
import { group, param } from '../../params/declare.ts'
import { screenPass } from '../../scene/screen-pass.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { byScale, widestRadiusPx } from '../../scenes/sprites/scales.ts'
import { COLORS } from '../shared/colors.ts'
import { patchesFor } from '../shared/search-space.ts'
import { spiralTaps, spriteLevel } from '../shared/sprite/blur.ts'
import { paddedAtlas } from '../shared/sprite/gpu-atlas.ts'
import { pageMaterials, quadProgram, shadowUniforms, spriteProgram } from '../shared/sprite/materials.ts'
import { castBox, plainQuads, quadMesh } from '../shared/sprite/quads.ts'
import { reachOf, reachOver, type ShadowLookup } from '../shared/sprite/reach.ts'
import { reviewPadding } from '../shared/sprite/review.ts'
import { exportHelper, spriteRecipe, type SpriteShader } from '../shared/sprite/shader-recipe.ts'
import { spriteSpace, spriteTechnique } from '../shared/sprite/sprite-technique.ts'
import fragment from './multi-pass.frag.glsl?raw'

const hardProgram = quadProgram('shadow pass', fragment, 'SHIFTED')
const softProgram = quadProgram('soft shadow pass', `#define SOFT\n${fragment}`, 'SHIFTED')

/** About a pass for each half pixel of radius keeps the copies from showing. */
function passesFor(radiusPx: number): number {
  return radiusPx === 0 ? 1 : Math.min(16, Math.max(4, Math.ceil(2 * radiusPx)))
}

/** A pass moves the whole quad, so it needs only the room that filtering takes. */
function passLookup(scene: SpriteScene): ShadowLookup {
  return { level: spriteLevel(scene), spreadTexels: 0, sharesQuad: false }
}

function shaderOf(scene: SpriteScene, asked: number | null): SpriteShader {
  const passes = asked ?? passesFor(widestRadiusPx(scene))
  const sigmaTexels = scene.shadow.radiusPx / 2 / scene.scale
  const alpha = 'color.a * shadowColor.a'
  return {
    quads: 'behind',
    lookup: passLookup(scene),
    copiesTexels: spiralTaps(passes).map(([x, y]) => [x * sigmaTexels, y * sigmaTexels]),
    functions: [exportHelper('premultiplied'), ...(passes > 1 ? [functionOf(fragment, 'passAlpha')] : [])],
    body: (read) => [
      `vec4 color = premultiplied(${read.plain('uv')} * tint);`,
      `float alpha = ${passes > 1 ? `passAlpha(${alpha}, ${decimal(1 / passes)})` : alpha};`,
      'color = mix(color, vec4(shadowColor.rgb * alpha, alpha), isShadow);',
    ],
  }
}

export const multiPass = spriteTechnique({
  id: 'multi-pass',
  title: 'Multi-pass',
  summary: 'Shadow passes, then a sprite pass. Each is a draw call for every sprite, and a softer shadow needs more.',
  color: COLORS.pink,
  params: group({
    passes: param(z.int().min(1).max(32).nullable().default(null), {
      title: 'Shadow passes',
      description: 'Copies of the silhouette that make up the blur. Auto takes 1 when hard, else 4 to 16 by softness.',
      nullLabel: 'auto',
    }),
  }),
  reach: (scene) => reachOver(scene, passLookup),
  plan(scene: SpriteScene, params) {
    const passes = params.passes ?? passesFor(widestRadiusPx(scene))
    const gpuAtlas = paddedAtlas(scene, reachOver(scene, passLookup))
    const reachFor = byScale(scene, (scaled) => reachOf(scaled, passLookup(scaled)))
    const quads = plainQuads(scene, gpuAtlas).map(({ sprite, box }) => {
      const cast = sprite.casts ? castBox(scene, gpuAtlas.packedFrames[sprite.frame], reachFor(sprite)) : null
      return { sprite, box: union(box, cast ?? box) }
    })
    const mesh = quadMesh(scene, gpuAtlas, quads)
    const shadowOf = pageMaterials(scene, gpuAtlas, passes > 1 ? softProgram : hardProgram, () => ({
      ...shadowUniforms(scene),
      passShare: 1 / passes,
    }))
    const spriteOf = pageMaterials(scene, gpuAtlas, spriteProgram)
    const taps = spiralTaps(passes)
    const shiftsOf = byScale(scene, ({ shadow: { offsetPx, radiusPx } }) =>
      taps.map((tap) => ({ shiftPx: tap.map((part, axis) => offsetPx[axis] + (part * radiusPx) / 2) })),
    )
    const draws: Draw[] = []
    quads.forEach((quad, i) => {
      const { sprite } = quad
      const first = i * 6
      const material = spriteOf(quad)
      const shadow = shadowOf(quad)
      if (sprite.casts)
        for (const uniforms of shiftsOf(sprite)) draws.push({ material: shadow, mesh, first, count: 6, uniforms })
      // A sprite that casts nothing has a single-pass material, so consecutive ones batch.
      const last = draws.at(-1)
      if (last?.material === material && !quads[i - 1].sprite.casts) last.count += 6
      else draws.push({ material, mesh, first, count: 6 })
    })
    return [screenPass(scene.view, draws)]
  },
  review: (scene) => reviewPadding('multi-pass', scene, reachOver(scene, passLookup)),
  batchBreak: () => ({
    code: 'batch-broken-by-passes',
    cause: 'A material of several passes never batches',
    fix: { text: 'Use one-pass.' },
  }),
  search: {
    spaces: (scene) => [
      spriteSpace(scene, [], patchesFor('multi-pass.passes', scene.shadow.radiusPx > 0 ? [1, 2, 4, 8, 16, 32] : [1])),
    ],
    words: { 'multi-pass.passes': (count: number) => plural(count, 'pass', 'passes') },
  },
  export: { as: 'shader', recipe: (scene, { passes }) => spriteRecipe('multi-pass', scene, shaderOf(scene, passes)) },
})
