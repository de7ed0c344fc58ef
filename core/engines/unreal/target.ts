/** Exports for Unreal, whose shaders are Custom nodes in a material. */
import { MASK_SRGB, type ExportTarget } from '../shared/target.ts'
import { unrealDecal } from './decal.ts'
import { unrealGround } from './ground.ts'
import { unrealPadding, unrealSprite } from './sprite.ts'
import { unreal } from './unreal.ts'
import { unrealWriter } from './write-settings.ts'

export const unrealTarget: ExportTarget = {
  title: unreal.title,
  settings: { engine: unreal, writer: unrealWriter },
  sprite: unrealSprite,
  unboundedPadding: unrealPadding,
  batchesCopies: false,
  drawsOutlines: false,
  ground: unrealGround,
  decal: unrealDecal,
  hasStencil: false,
  importSettings: ({ isMask, spreadsColor, mipmaps, filter }) => [
    ['sRGB', isMask ? MASK_SRGB : 'On'],
    ['Mip Gen Settings', mipmaps ? 'SimpleAverage' : 'NoMipmaps'],
    ['Filter', { nearest: 'Nearest', bilinear: 'Bi-linear', trilinear: 'Tri-linear' }[filter]],
    ['Tiling', 'Clamp'],
    ['Never Stream', 'On'],
    ['PNG Infill, in the texture import settings', spreadsColor ? 'Always' : 'Never'],
    ...(isMask ? [] : [['Render Geometry Type, on the sprite', 'Source Bounding Box']]),
  ],
  howToBake: 'make the scenery Static and the lights Stationary, and Build Lighting',
}
