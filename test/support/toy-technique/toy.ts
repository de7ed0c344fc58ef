/** A technique that the product has never heard of: a hard silhouette behind each sprite, at a share of the opacity. */
import { z } from 'zod'
import { decimal } from '../../../core/engines/shared/code.ts'
import { functionOf } from '../../../core/frame/glsl.ts'
import { group, param } from '../../../core/params/declare.ts'
import { screenPass } from '../../../core/scene/screen-pass.ts'
import type { SpriteScene } from '../../../core/scene/sprite-scene.ts'
import { COLORS } from '../../../core/techniques/shared/colors.ts'
import { patchesFor } from '../../../core/techniques/shared/search-space.ts'
import { spriteLevel } from '../../../core/techniques/shared/sprite/blur.ts'
import { paddedAtlas } from '../../../core/techniques/shared/sprite/gpu-atlas.ts'
import {
  pageMaterials,
  quadProgram,
  shadowTint,
  spriteProgram,
} from '../../../core/techniques/shared/sprite/materials.ts'
import { batched, plainQuads } from '../../../core/techniques/shared/sprite/quads.ts'
import { reachOver } from '../../../core/techniques/shared/sprite/reach.ts'
import { exportHelper, spriteRecipe } from '../../../core/techniques/shared/sprite/shader-recipe.ts'
import { spriteSpace, spriteTechnique } from '../../../core/techniques/shared/sprite/sprite-technique.ts'
import fragment from './toy.frag.glsl?raw'

const program = quadProgram('toy', fragment)
const lookupOf = (scene: SpriteScene) => ({ level: spriteLevel(scene), spreadTexels: 0, sharesQuad: false })

export const toy = spriteTechnique({
  id: 'toy',
  title: 'Toy',
  summary: 'A hard silhouette behind each sprite.',
  color: COLORS.blue,
  params: group({
    strength: param(z.number().min(0).max(1).default(0.5), { title: 'Strength', description: 'Of the opacity.' }),
  }),
  reach: (scene) => reachOver(scene, lookupOf),
  plan(scene, { strength }) {
    const atlas = paddedAtlas(scene, reachOver(scene, lookupOf))
    const shadowOf = pageMaterials(scene, atlas, program, () => ({ shadowTint: shadowTint(scene), strength }))
    const sprites = plainQuads(scene, atlas)
    const shadows = sprites.map((quad) => ({ ...quad, shiftPx: scene.shadow.offsetPx }))
    const spriteOf = pageMaterials(scene, atlas, spriteProgram)
    return [
      screenPass(scene.view, [
        ...batched(scene, atlas, shadows, shadowOf),
        ...batched(scene, atlas, sprites, spriteOf),
      ]),
    ]
  },
  cannotFollow: { 'sprites-turn': 'A toy stands still.' },
  search: { spaces: (scene) => [spriteSpace(scene, [patchesFor('toy.strength', [0.25, 0.5, 1])])] },
  export: {
    as: 'shader',
    recipe: (scene, { strength }) =>
      spriteRecipe('toy', scene, {
        quads: 'behind',
        lookup: lookupOf(scene),
        functions: [exportHelper('premultiplied'), functionOf(fragment, 'silhouette')],
        body: (read) => [
          `vec4 color = premultiplied(${read.plain('uv')} * tint);`,
          `color = mix(color, silhouette(premultiplied(shadowColor), color.a, ${decimal(strength)}), isShadow);`,
        ],
      }),
  },
})

/** The least that a technique can say: it has no search space and no export. */
export const bareToy = spriteTechnique({
  ...toy,
  id: 'bare-toy',
  title: 'Bare toy',
  search: undefined,
  export: undefined,
})
