/**
 * One more sample of the sprite's own alpha, at an offset, composited under the sprite in the same fragment.
 * The quad grows to hold the shadow, and the offset is turned against the sprite so that it stays put on screen.
 * A mip level is a coarse blur: a very soft shadow looks blocky.
 */
import { grown, moved, union } from '../../base/box.ts'
import type { Finding } from '../../base/finding.ts'
import type { Vec2 } from '../../base/vectors.ts'
import { functionOf } from '../../frame/glsl.ts'
import { pageVector } from '../../scene/atlas.ts'
import { screenPass } from '../../scene/screen-pass.ts'
import { artVector, type Sprite, type SpriteScene } from '../../scene/sprite-scene.ts'
import { byScale } from '../../scenes/sprites/scales.ts'
import { COLORS } from '../shared/colors.ts'
import { paddedAtlas, type GpuAtlas } from '../shared/sprite/gpu-atlas.ts'
import { quadProgram, shadowMaterials, shadowTint } from '../shared/sprite/materials.ts'
import { mipLookup, mipParams, mipSearch, mipShadow, reviewMipmaps } from '../shared/sprite/mip-shadow.ts'
import { batched, castBox, type Quad } from '../shared/sprite/quads.ts'
import { reachOf, softEdged, type Reach } from '../shared/sprite/reach.ts'
import { reviewPadding } from '../shared/sprite/review.ts'
import { exportHelper, spriteRecipe, type SpriteShader } from '../shared/sprite/shader-recipe.ts'
import { spriteTechnique } from '../shared/sprite/sprite-technique.ts'
import fragment from './one-pass.frag.glsl?raw'

const program = quadProgram('one-pass', fragment, 'SHADOW_UV')
const depthProgram = quadProgram('one-pass', fragment, 'SHADOW_UV', 'DEPTH')

const NO_TINT = [0, 0, 0, 0]

export function onePassParts(
  scene: SpriteScene,
  mipLevel: number | null,
): { gpuAtlas: GpuAtlas; quads: Quad[]; shadowOf: (sprite: Sprite) => { offsetPx: Vec2; reach: Reach } } {
  const gpuAtlas = paddedAtlas(scene, mipShadow(scene, mipLevel).reach)
  const shadowOf = byScale(scene, (scaled) => ({
    offsetPx: scaled.shadow.offsetPx,
    reach: reachOf(scaled, mipLookup(scaled, mipLevel)),
  }))
  const quads = scene.sprites.map((sprite): Quad => {
    const packed = gpuAtlas.packedFrames[sprite.frame]
    const { offsetPx, reach } = shadowOf(sprite)
    const shadowOffset = pageVector(packed.frame, artVector(sprite, offsetPx))
    if (scene.isLevel && !sprite.casts) return { sprite, box: packed.art, shadowOffset }
    const cast = castBox(scene, packed, reach)
    if (!cast) return { sprite, box: packed.art, shadowOffset, snapsToSubpixels: sprite.radians === 0 }
    const turned = sprite.radians !== 0
    // A rotated quad must hold the art's filtered edge, or the art would be cut off with aliasing, and on other pixels
    // than under `one-pass-tight`.
    const art = turned ? softEdged(packed.art, packed.alphaBounds!, reach) : packed.art
    const box = sprite.casts ? union(art, moved(cast, shadowOffset)) : art
    return { sprite, box: turned ? grown(box, reach.slack) : box, shadowOffset, snapsToSubpixels: true }
  })
  return { gpuAtlas, quads, shadowOf }
}

/** Outside a level, a sprite that casts nothing has a clear tint, and so stays in the batch. */
export function onePassMaterials(
  scene: SpriteScene,
  gpuAtlas: GpuAtlas,
  mipLevel: number | null,
  testsDepth = false,
): ReturnType<typeof shadowMaterials> {
  const tint = shadowTint(scene)
  const levelOf = byScale(scene, (scaled) => [mipLookup(scaled, mipLevel).level])
  return shadowMaterials(
    scene,
    gpuAtlas,
    testsDepth ? depthProgram : program,
    (sprite) => ({ shadowTint: sprite.casts ? tint : NO_TINT, level: levelOf(sprite) }),
    { blend: 'premultiplied', ...(testsDepth && { depth: 'test' }) },
  )
}

export function reviewOnePass(id: string, scene: SpriteScene, mipLevel: number | null): Finding[] {
  return [...reviewMipmaps(id, scene), ...reviewPadding(id, scene, mipShadow(scene, mipLevel).reach)]
}

export function onePassShader(scene: SpriteScene, mipLevel: number | null): SpriteShader {
  return {
    quads: 'shared',
    lookup: mipLookup(scene, mipLevel),
    functions: [exportHelper('premultiplied'), exportHelper('inBox'), functionOf(fragment, 'overShadow')],
    body: (read) => [
      `vec4 sprite = premultiplied(${read.plain('uv')} * tint) * inBox(uv, boxMin, boxMax);`,
      `float casterAlpha = ${read.atLevel('shadowUv')}.a * tint.a * inBox(shadowUv, boxMin, boxMax);`,
      'vec4 color = overShadow(sprite, casterAlpha, premultiplied(shadowColor));',
    ],
  }
}

export const onePass = spriteTechnique({
  id: 'one-pass',
  title: 'One-pass',
  summary:
    'One extra sample in the sprite’s own shader. It batches and follows the light; very soft shadows look blocky.',
  color: COLORS.sky,
  params: mipParams,
  reach: (scene, { mipLevel }) => mipShadow(scene, mipLevel).reach,
  plan(scene, { mipLevel }) {
    const { gpuAtlas, quads } = onePassParts(scene, mipLevel)
    const { materialOf, values } = onePassMaterials(scene, gpuAtlas, mipLevel)
    return [screenPass(scene.view, batched(scene, gpuAtlas, quads, materialOf, values))]
  },
  review: (scene, { mipLevel }) => reviewOnePass('one-pass', scene, mipLevel),
  search: mipSearch('one-pass'),
  export: {
    as: 'shader',
    recipe: (scene, { mipLevel }) => spriteRecipe('one-pass', scene, onePassShader(scene, mipLevel)),
  },
})
