import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { memoryOf, storagesOf } from '../../core/frame/memory.ts'
import { plannerOf } from '../../core/run/frame-planner.ts'
import { paddedAtlas } from '../../core/techniques/shared/sprite/gpu-atlas.ts'
import { lacksPadding } from '../../core/techniques/shared/sprite/padding.ts'
import { reachOf } from '../../core/techniques/shared/sprite/reach.ts'
import { atlasOf, CLEAR, frameAt, paint, planOf, projectOf, RED, sceneOf, tightAtlas } from '../support/sprites.ts'

const tight = tightAtlas()
const codes = (art: typeof tight, id: string, patch = {}) =>
  plannerOf(projectOf(art, patch))
    .review([id])
    .filter(({ subject }) => subject === id)
    .map(({ code }) => code)
const bytes = (art: typeof tight, id: string, patch = {}) =>
  memoryOf(storagesOf(planOf(sceneOf(art, patch), id))).textureBytes

describe('padding', () => {
  const roomy = atlasOf(paint(64, 64, (x, y) => (Math.max(Math.abs(x - 32), Math.abs(y - 32)) < 12 ? RED : CLEAR)))

  test('art that has enough is used as it is', () => {
    expect(codes(roomy, 'one-pass', { 'shadow.softness': 4 })).toEqual([])
    expect(codes(roomy, 'one-pass', { 'shadow.softness': 4, 'atlas.asIs': true })).toEqual([])
    expect(bytes(roomy, 'one-pass', { 'shadow.softness': 4 })).toBe(bytes(roomy, 'none'))
  })

  test('a tight atlas is re-padded, which is said and counted', () => {
    expect(codes(tight, 'one-pass')).toEqual(['atlas-repadded'])
    expect(bytes(tight, 'one-pass')).toBeGreaterThan(bytes(tight, 'none'))
    expect(bytes(tight, 'one-pass', { 'shadow.offset': [20, 20] })).toBeGreaterThan(bytes(tight, 'one-pass'))
  })

  test('as it is, it costs nothing and its faults are named', () => {
    expect(codes(tight, 'one-pass', { 'atlas.asIs': true })).toEqual(['shadow-clipped', 'neighbour-bleeds'])
    expect(bytes(tight, 'one-pass', { 'atlas.asIs': true })).toBe(bytes(tight, 'none'))
  })

  test('a page with room to spare keeps its size', () => {
    const sparse = atlasOf(
      paint(256, 128, (x, y) => (x < 32 && y < 16 ? RED : CLEAR)),
      [frameAt('a', 0, 0, 16, 16), frameAt('b', 16, 0, 16, 16)],
    )
    expect(codes(sparse, 'one-pass')).toEqual(['atlas-repadded'])
    expect(bytes(sparse, 'one-pass')).toBe(bytes(sparse, 'none'))
  })

  test('a re-padded page passes the check that its source failed', () => {
    const offset = fc.integer({ min: -14, max: 14 })
    fc.assert(
      fc.property(
        fc.tuple(offset, offset),
        fc.integer({ min: 12, max: 90 }),
        fc.nat(12),
        fc.nat(5),
        fc.boolean(),
        (xy, size, quarters, spreadTexels, flip) => {
          const scene = sceneOf(tight, { count: 4, 'shadow.offset': xy, 'scatter.size': size, 'motion.flip': flip })
          const reach = reachOf(scene, { level: quarters / 4, spreadTexels, sharesQuad: true })
          const { pages, packedFrames } = paddedAtlas(scene, reach)
          const padded = atlasOf(
            pages[0].levels()[0],
            packedFrames.map(({ frame }) => frame),
          )
          expect(packedFrames.map((_, i) => [lacksPadding(tight, i, reach), lacksPadding(padded, i, reach)])).toEqual(
            packedFrames.map(() => [true, false]),
          )
        },
      ),
      { seed: 5, numRuns: 60 },
    )
  })
})

describe('the scatter', () => {
  const many = { count: 400, screen: [800, 600] }

  test('repeats for one seed, and differs for another', () => {
    expect(sceneOf(tight, many).sprites).toEqual(sceneOf(tight, many).sprites)
    expect(sceneOf(tight, { ...many, seed: 2 }).sprites).not.toEqual(sceneOf(tight, many).sprites)
  })

  test('uses every frame equally', () => {
    const { sprites } = sceneOf(tight, many)
    expect(tight.frames.map((_, i) => sprites.filter(({ frame }) => frame === i).length)).toEqual([100, 100, 100, 100])
  })

  test('piles up with overlap', () => {
    const width = (overlap: number) => {
      const xs = sceneOf(tight, { ...many, 'scatter.overlap': overlap }).sprites.map(({ centerPx }) => centerPx[0])
      return Math.max(...xs) - Math.min(...xs)
    }
    expect(width(0)).toBeGreaterThan(720)
    expect(width(1)).toBeLessThan(80)
  })

  test('moves only if it is asked to', () => {
    const places = (move: boolean, seconds: number) =>
      sceneOf(tight, { ...many, 'motion.move': move }, seconds).sprites.map(({ centerPx }) => centerPx)
    expect(places(false, 2)).toEqual(places(true, 0))
    expect(places(true, 2)).not.toEqual(places(true, 0))
  })
})

test.each([
  [{}, []],
  [{ 'light.sweep': 20 }, ['baked-shadow-is-fixed']],
  [{ 'motion.turn': 20 }, ['baked-shadow-is-fixed']],
  [{ 'motion.flip': true, 'shadow.offset': [0, 6] }, []],
])('pre-baked under %j is found to be %j', (patch, expected) => {
  expect(codes(tight, 'pre-baked', { count: 5, ...patch })).toEqual(expected)
})

test('a soft one-pass shadow asks for mipmaps', () => {
  expect(codes(tight, 'one-pass', { 'shadow.softness': 4, 'texture.mipmaps': false })).toContain('needs-mipmaps')
})

test.each([
  [{ sprite: 'nobody' }, /no such frame; it has "plain"/],
  [{ count: 20_000, 'scatter.size': 2000, screen: [1920, 1080] }, /268 million pixels/],
  [{ count: 2, 'scatter.size': 2, 'shadow.offset': [512, 512], 'shadow.softness': 256 }, /over 8192 texels/],
])('%j is refused', (patch, message) => {
  expect(() => planOf(sceneOf(tight, patch), 'one-pass')).toThrow(message)
})
