/**
 * Bakes plants into the alpha of their ground's texture. A texel holds the growth at which the first section above it
 * sprouts, and white where none ever does.
 *
 * White, and not black, is what makes the mask safe to filter. A blend of grey levels is never less than the least of
 * them, so no shadow can show before a section under the filter has sprouted. Blends with black would pass through
 * every earlier stage, and draw a ghost outline around the later ones. What remains is that a section's edge creeps
 * outward as growth passes its level, by up to a texel of the mip level in use.
 *
 * The view is from straight above, since only that shadow is still right after it is turned.
 */
import type { Mesh, Pass, Target, Texture } from '../../render/pass.ts'
import type { Planting } from '../../scene/mesh-scene.ts'
import artFragment from './bake-art.frag.glsl?raw'
import artVertex from './bake-art.vert.glsl?raw'
import maskFragment from './bake-mask.frag.glsl?raw'
import maskVertex from './bake-mask.vert.glsl?raw'
import { programOf } from './surface.ts'

const COPY_ART = programOf('bake art', {}, [artVertex], [artFragment])
const DRAW_MASK = programOf('bake mask', {}, [maskVertex], [maskFragment])
export const COVERING_TRIANGLE: Mesh = {
  attributes: { position: { size: 2, data: new Float32Array([-1, -1, 3, -1, -1, 3]) } },
  indices: new Uint16Array([0, 1, 2]),
}

/** The pass's target takes the place of `art`. Growth, rotation, sway and light do not enter it, so it is never stale. */
export function bakeGrowthMask(art: Texture, { key, plants, textureSpan }: Planting): Pass {
  const target: Target = {
    kind: 'target',
    key: `${art.key} ${art.storage.format} under ${key}`,
    width: art.width,
    height: art.height,
    // In linear colour this holds decoded values, because WebGL 1 cannot make the mipmaps of an sRGB target.
    color: 'rgba8',
    depthBits: 0,
    filter: art.filter,
    mipmaps: art.storage.mipmaps,
    storage: { ...art.storage, hasAlpha: true },
  }
  return {
    name: `bake ${key}`,
    target,
    once: true,
    draws: [
      {
        mesh: COVERING_TRIANGLE,
        first: 0,
        count: 3,
        material: { program: COPY_ART, uniforms: { art }, blend: 'opaque' },
      },
      {
        ...plants,
        material: {
          program: DRAW_MASK,
          uniforms: { clipPerMetre: 2 / textureSpan },
          blend: 'min',
          colorMask: [false, false, false, true],
        },
      },
    ],
  }
}
