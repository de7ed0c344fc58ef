/** Exports for a renderer of the user's own. */
import type { ExportTarget } from '../shared/target.ts'
import { glslDecal } from './decal.ts'
import { glslGround } from './ground.ts'
import { glslSprite } from './sprite.ts'

export const glslTarget: ExportTarget = {
  title: 'plain GLSL',
  sprite: glslSprite,
  batchesCopies: true,
  drawsOutlines: true,
  ground: glslGround,
  decal: glslDecal,
  hasStencil: true,
  importSettings: ({ spreadsColor, mipmaps, filter, colorSpace }) => [
    ['Format', colorSpace === 'linear' ? 'sRGB with alpha, drawn into an sRGB target' : 'RGBA'],
    [
      'Alpha',
      spreadsColor ? 'Straight, with colour spread under transparent texels' : 'Straight, exactly as in the file',
    ],
    [
      'Minification',
      (filter === 'nearest' ? 'NEAREST' : 'LINEAR') +
        (mipmaps ? `_MIPMAP_${filter === 'trilinear' ? 'LINEAR' : 'NEAREST'}` : ''),
    ],
    ['Wrap', 'CLAMP_TO_EDGE, with the top row at v = 0'],
  ],
  howToBake: 'bake a shadow texture over a second UV set in your modelling program, and multiply the light by it',
}
