import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { pictureOf } from '../../core/frame/pass.ts'
import { sumCounts } from '../../core/frame/work.ts'
import type { SpriteScene } from '../../core/scene/sprite-scene.ts'
import { countWork } from '../../renderer/measure/count.ts'
import { difference } from '../support/compositor.ts'
import { executor, render } from '../support/gl.ts'
import { atlasOf, CLEAR, disc, frameAt, paint, planOf, RED, sceneOf, tightAtlas } from '../support/sprites.ts'

const ATLASES = {
  packed: tightAtlas(),
  disc: disc(),
  /** Lone texels in the corners, and a pinhole in a solid frame. */
  specks: atlasOf(
    paint(101, 50, (x, y) => {
      if (x >= 50) return x === 70 && y === 31 ? CLEAR : [20, 60, 240, 255]
      return (x === 1 && y === 2) || (x === 47 && y === 44) || Math.hypot(x - 30, y - 15) < 9 ? RED : CLEAR
    }),
    [frameAt('specks', 0, 0, 50, 50), frameAt('pinhole', 50, 0, 51, 50), frameAt('empty', 2, 30, 9, 9)],
  ),
}

const counts = (scene: SpriteScene, id: string, params = {}) =>
  sumCounts(countWork(executor, planOf(scene, id, params)))
const usesDepth = (scene: SpriteScene, params = {}) => pictureOf(planOf(scene, 'one-pass-tight', params)).depthBits > 0
const gap = (scene: SpriteScene, core: string, mipLevel: number | null = null) =>
  difference(
    render(planOf(scene, 'one-pass', { mipLevel })),
    render(planOf(scene, 'one-pass-tight', { mipLevel, core })),
  ).largest

describe.each(Object.entries(ATLASES))('on the %s atlas', (_, atlas) => {
  test('it gives the picture of one-pass', () => {
    const offset = fc.integer({ min: -24, max: 24 }).map((halves) => halves / 2)
    const patch = fc.record({
      colorSpace: fc.constantFrom('gamma', 'linear'),
      'atlas.filter': fc.constantFrom('trilinear', 'bilinear'),
      'scatter.size': fc.constantFrom(9, 21, 33, 50, 90),
      'shadow.offset': fc.tuple(offset, offset),
      'shadow.softness': fc.constantFrom(0, 2, 5, 12),
      'shadow.opacity': fc.constantFrom(0.5, 1),
      'motion.turn': fc.constantFrom(0, 180),
      'motion.flip': fc.boolean(),
      'motion.fade': fc.constantFrom(0, 0, 0.7),
      'light.sweep': fc.constantFrom(0, 120),
      'texture.mipmaps': fc.constantFrom(true, true, false),
    })
    const level = fc.option(fc.nat(10).map((halves) => halves / 2))
    fc.assert(
      fc.property(patch, level, fc.nat(9), fc.constantFrom('on', 'off'), (changes, mipLevel, seconds, core) => {
        const scene = sceneOf(atlas, { count: 14, screen: [160, 120], ...changes }, seconds)
        expect(gap(scene, core, mipLevel)).toBeLessThanOrEqual(1)
      }),
      { seed: 11, numRuns: 40, endOnFailure: true },
    )
  })

  test('and does so for one sprite, and on the atlas as it is', () => {
    expect(gap(sceneOf(atlas), 'on')).toBeLessThanOrEqual(1)
    expect(gap(sceneOf(atlas, { count: 9, 'motion.turn': 90, 'atlas.asIs': true }), 'on')).toBe(0)
  })
})

test('20,000 sprites keep their order, even in 16 bits of depth', () => {
  const tiles = atlasOf(
    paint(64, 20, (x) => (x < 20 ? RED : x >= 44 ? [0, 90, 255, 255] : CLEAR)),
    [frameAt('red', 0, 0, 20, 20), frameAt('blue', 44, 0, 20, 20)],
  )
  const scene = sceneOf(tiles, { count: 20_000, screen: [400, 300], 'scatter.size': 20 })
  expect(gap(scene, 'on')).toBeLessThanOrEqual(1)
  const [{ draws }] = planOf(scene, 'one-pass-tight', { core: 'on' })
  const steps = draws.flatMap(({ mesh }) => [...mesh.attributes.depth.data].map((z) => Math.round((z + 1) * 32_767.5)))
  expect(new Set(steps).size).toBe(40_000)
})

describe('fill', () => {
  const field = { screen: [256, 256], 'scatter.size': 48, 'shadow.softness': 3 }

  test('an outline takes less of it, in one draw', () => {
    const scene = sceneOf(ATLASES.disc, { ...field, count: 12 })
    const [plain, tight] = ['one-pass', 'one-pass-tight'].map((id) => counts(scene, id))
    expect(tight.fragments).toBeLessThan(0.95 * plain.fragments)
    expect(tight.drawCalls).toBe(1)
    expect(tight.vertices).toBeLessThanOrEqual(3 * plain.vertices)
  })

  test('cores hide most of a pile', () => {
    const scene = sceneOf(ATLASES.disc, { ...field, count: 400 })
    const tight = counts(scene, 'one-pass-tight')
    expect(tight.drawCalls).toBe(2)
    expect(tight.fragments).toBeLessThan(0.5 * counts(scene, 'one-pass-tight', { core: 'off' }).fragments)
  })

  test('each clears once, and only the buffers that it uses', () => {
    const { gl } = executor
    const clear = vi.spyOn(gl, 'clear')
    const clearsOf = (count: number, id: string) => {
      const frame = planOf(sceneOf(ATLASES.disc, { ...field, count }), id)
      clear.mockClear()
      render(frame)
      return clear.mock.calls.flat()
    }
    expect(clearsOf(400, 'one-pass')).toEqual([gl.COLOR_BUFFER_BIT])
    expect(clearsOf(12, 'one-pass-tight')).toEqual([gl.COLOR_BUFFER_BIT])
    expect(clearsOf(400, 'one-pass-tight')).toEqual([gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT])
    clear.mockRestore()
  })

  test('there is no depth buffer where sprites are few, thin or fading, unless it is forced', () => {
    const ring = atlasOf(paint(48, 48, (x, y) => (Math.abs(Math.hypot(x - 24, y - 24) - 20) < 3 ? RED : CLEAR)))
    const few = sceneOf(ATLASES.disc, { ...field, count: 12 })
    expect([usesDepth(few), usesDepth(few, { core: 'on' })]).toEqual([false, true])
    expect(usesDepth(sceneOf(ring, { ...field, count: 400 }))).toBe(false)
    expect(usesDepth(sceneOf(ATLASES.disc, { ...field, count: 400, 'motion.fade': 0.5 }), { core: 'on' })).toBe(false)
  })
})

test('a frame with nothing visible draws nothing', () => {
  expect(counts(sceneOf(ATLASES.specks, { sprite: 'empty' }), 'one-pass-tight').drawCalls).toBe(0)
})
