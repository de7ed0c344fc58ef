import { expect, test } from 'vitest'
import { storageBytes } from '../../core/frame/memory.ts'
import { imageTexture } from '../../core/frame/texture.ts'
import { paint } from '../support/sprites.ts'

test.each([
  ['rgba8', 1024, 1024, true, false, 4 * 2 ** 20],
  ['rgba8', 1024, 1024, true, true, 5_592_404],
  ['rgba8', 5, 3, true, true, 72],
  ['etc2', 1024, 1024, true, false, 2 ** 20],
  ['etc2', 1024, 1024, false, false, 2 ** 19],
  ['etc2', 8, 8, true, true, 7 * 16],
  ['astc4x4', 5, 3, false, false, 32],
  ['astc6x6', 1024, 1024, true, false, 171 * 171 * 16],
  ['depth16', 2048, 2048, false, false, 8 * 2 ** 20],
] as const)('%s at %i×%i (alpha %s, mipmaps %s) takes %i bytes', (format, width, height, hasAlpha, mipmaps, bytes) => {
  expect(storageBytes({ format, width, height, hasAlpha, mipmaps })).toBe(bytes)
})

test.each([
  [false, 128],
  [true, 188],
])('black and white average to the right grey in a mip level (sRGB %s)', (srgb, grey) => {
  const image = paint(4, 2, (x) => (x % 2 ? [255, 255, 255, 255] : [0, 0, 0, 0]))
  const storage = { width: 4, height: 2, format: 'rgba8', hasAlpha: true, mipmaps: true } as const
  const levels = imageTexture({ key: '', size: image, image: () => image, filter: 'trilinear', srgb, storage }).levels()
  expect(levels.map(({ width, height }) => [width, height])).toEqual([
    [4, 2],
    [2, 1],
    [1, 1],
  ])
  expect([...levels[2].data]).toEqual([grey, grey, grey, 128])
})
