import fc from 'fast-check'
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { sizeLocalMaps, sizeShadowMap, sizeSunMap } from '../../../core/engines/map-sizes.ts'
import type { LampRequest } from '../../../core/engines/shared/map-size.ts'
import { parseVramRequest } from '../../../core/engines/vram.ts'
import { ENGINE_IDS, qualityParams } from '../../../core/params/quality.ts'

const MIB = 2 ** 20
const SCREEN = [1920, 1080] as const
const seeded = { seed: 3, numRuns: 300 }

const size = (given: Record<string, unknown>) => sizeShadowMap(parseVramRequest(given))
const builtIn = { engine: 'unity-builtin', resolution: 'high', depthBits: 16, videoMemoryMiB: 511 }
const sun = { ...builtIn, light: 'directional', screen: [1280, 720] }
const of = (engine: string, light: string, resolution: number, more = {}) => ({ engine, light, resolution, ...more })
const spot = (pixelSize = 2000): LampRequest => ({ light: 'spot', pixelSize })
const point = (pixelSize = 2000): LampRequest => ({ light: 'point', pixelSize })

test.each([
  [sun, 2048, 2048, 1, 8, 2048],
  [{ ...sun, videoMemoryMiB: 512 }, 4096, 4096, 1, 32, 4096],
  [{ ...sun, videoMemoryMiB: 512, screen: [500, 1078] }, 4096, 4096, 1, 32, 4096],
  [{ ...sun, videoMemoryMiB: 512, screen: [500, 1077] }, 2048, 2048, 1, 8, 2048],
  [{ ...sun, resolution: 'medium', cascades: 2 }, 1024, 1024, 1, 2, 512],
  [{ ...sun, resolution: 'low', depthBits: 24 }, 512, 512, 1, 1, 512],
  [{ ...sun, resolution: 'very-high', screen: [800, 480] }, 4096, 4096, 1, 32, 4096],
  [{ ...sun, videoMemoryMiB: 40, screenMiB: 6, renderTextureMiB: 10 }, 2048, 2048, 1, 8, 2048],
  [{ ...sun, videoMemoryMiB: 40, screenMiB: 6, renderTextureMiB: 10.5 }, 1024, 1024, 1, 2, 1024],
  [{ ...builtIn, light: 'spot', pixelSize: 3000 }, 1024, 1024, 1, 2, 1024],
  [{ ...builtIn, light: 'point', pixelSize: 513 }, 512, 512, 6, 3, 512],
  [{ ...builtIn, light: 'point', pixelSize: 512 }, 256, 256, 6, 0.75, 256],
  [of('unity-urp', 'directional', 4096), 4096, 4096, 1, 32, 4096],
  [of('unity-urp', 'directional', 1024, { cascades: 2 }), 1024, 512, 1, 1, 512],
  [of('unity-urp', 'directional', 2048, { cascades: 3 }), 2048, 2048, 1, 8, 1024],
  [of('unity-urp', 'spot', 4096), 2048, 2048, 1, 8, 2048],
  [of('unity-urp', 'point', 256), 2048, 256, 1, 1, 256],
  [of('unity-urp', 'point', 2048), 2048, 1024, 1, 4, 512],
  [of('godot3', 'directional', 1025, { cascades: 4 }), 2048, 2048, 1, 16, 1024],
  [of('godot3', 'spot', 1024), 1024, 1024, 1, 4, 512],
  [of('godot4', 'directional', 1024), 1024, 1024, 1, 2, 1024],
  [of('godot4', 'point', 1024, { depthBits: 32 }), 1024, 1024, 1, 4, 128],
  [of('unreal-mobile', 'directional', 1024, { cascades: 3 }), 3072, 1024, 1, 6, 1024],
  [of('unreal', 'directional', 512, { depthBits: 32 }), 512, 512, 1, 1, 512],
  [of('threejs', 'directional', 1024, { cascades: 3 }), 1024, 1024, 3, 24, 1024],
  [of('threejs', 'point', 256), 256, 256, 6, 3, 256],
])('%j is %d × %d × %d, %d MiB, with tiles of %d', (given, width, height, faces, mib, tile) => {
  expect(size(given)).toMatchObject({ width, height, faces, bytes: mib * MIB, tile })
})

test('shows its working, and says when the engine shrinks a map', () => {
  expect(size({ ...sun, screen: SCREEN })).toMatchObject({
    working: '1920 × 1.9 → 4096 → capped at 2048',
    shrunk: false,
  })
  expect(size({ ...sun, resolution: 'medium', videoMemoryMiB: 3 })).toMatchObject({
    working:
      '1280 × 1.9 → 4096 → capped at 2048 → halved for Medium to 1024 → shrunk to 512 to fit 1 MiB, a third of free memory',
    shrunk: true,
  })
  expect(size(of('unity-urp', 'point', 1024)).shrunk).toBe(true)
})

test.each([
  [{}, /^engine is missing \(unity-builtin, /],
  [{ ...sun, engine: 'cryengine' }, /^engine is "cryengine"/],
  [{ ...sun, depthBits: undefined }, /^depthBits is missing/],
  [{ ...builtIn, light: 'spot' }, /^pixelSize is missing/],
  [{ ...sun, pixelSize: 300 }, /^pixelSize has no effect on a directional light in unity-builtin/],
  [{ ...sun, resolution: 2048 }, /^resolution is 2048; .*"medium"/],
  [{ ...sun, screenMiB: 511 }, /nothing is free/],
  [{ ...sun, cascade: 2 }, /^there is no key named "cascade"/],
  [of('godot4', 'spot', 0), /^resolution is 0/],
  [of('godot4', 'spot', 512, { videoMemoryMiB: 64 }), /^videoMemoryMiB has no effect/],
  [of('threejs', 'spot', 512, { cascades: 2 }), /only a directional light has cascades/],
  [of('unity-urp', 'spot', 512, { depthBits: 32 }), /always has 16-bit depth/],
  [of('unreal-mobile', 'point', 512), /not modelled/],
])('%j is refused', (given, message) => {
  expect(() => size(given)).toThrow(message)
})

describe('lights that share an atlas', () => {
  test("URP halves every tile once they no longer fit, and the atlas's memory is counted once", () => {
    const quality = qualityParams.parse({ localMapSize: 1024 })
    const tilesOf = (count: number) => sizeLocalMaps(quality, SCREEN, Array<LampRequest>(count).fill(spot()))
    expect(tilesOf(4)[0]).toMatchObject({ tile: 1024, bytes: 2 * MIB, shrunk: false })
    expect(tilesOf(5)[0]).toMatchObject({ tile: 512, width: 2048, height: 1024, shrunk: true })
  })

  test('Godot gives out slots by screen coverage, then smaller ones, then none', () => {
    const quality = qualityParams.parse({ engine: 'godot3', localMapSize: 2048 })
    const maps = sizeLocalMaps(quality, SCREEN, [spot(), spot(), spot(100), ...Array<LampRequest>(83).fill(point())])
    expect(maps.slice(0, 3)).toMatchObject([
      { tile: 1024, shrunk: false },
      { tile: 512, shrunk: true },
      { tile: 128, shrunk: false },
    ])
    expect(maps.indexOf(null)).toBe(1 + 4 + 16 + 64)
  })
})

const anyQuality = fc
  .record({
    engine: fc.constantFrom(...ENGINE_IDS),
    mapSize: fc.integer({ min: 16, max: 8192 }),
    localMapSize: fc.integer({ min: 16, max: 8192 }),
    resolution: fc.constantFrom('low', 'medium', 'high', 'very-high'),
    depthBits: fc.constantFrom(16, 24, 32),
    cascades: fc.constantFrom(1, 2, 3, 4),
    videoMiB: fc.integer({ min: 25, max: 2048 }),
  })
  .map((given) => qualityParams.parse(given))

test('every cascade has room in the map, and asking for more never gives less', () => {
  fc.assert(
    fc.property(anyQuality, (quality) => {
      const { width, height, faces, tile, bytes } = sizeSunMap(quality, SCREEN)
      expect(Math.floor(width / tile) * Math.floor(height / tile) * faces).toBeGreaterThanOrEqual(quality.cascades)
      const more = { ...quality, mapSize: quality.mapSize + 100, videoMiB: quality.videoMiB + 100 }
      expect(sizeSunMap(more, [2400, 1080]).bytes).toBeGreaterThanOrEqual(bytes)
    }),
    seeded,
  )
})

test('Unity built-in keeps within a third of free memory, and halves no further than it must', () => {
  fc.assert(
    fc.property(anyQuality, (given) => {
      const { bytes, shrunk } = sizeSunMap({ ...given, engine: 'unity-builtin' }, SCREEN)
      const limit = (given.videoMiB * MIB - 1920 * 1080 * 12) / 3
      expect(bytes).toBeLessThanOrEqual(limit)
      expect(!shrunk || bytes * 4 > limit).toBe(true)
    }),
    seeded,
  )
})

test("lights' parts of an atlas are whole bytes that add up to it", () => {
  const lights = fc.array(fc.record({ light: fc.constantFrom('spot', 'point'), pixelSize: fc.nat(3000) }), {
    minLength: 1,
  })
  fc.assert(
    fc.property(anyQuality, fc.constantFrom('unity-urp', 'godot4'), lights, (given, engine, some) => {
      const maps = sizeLocalMaps({ ...given, engine, depthBits: 16 }, SCREEN, some).filter((map) => map !== null)
      expect(maps.every(({ bytes }) => Number.isInteger(bytes))).toBe(true)
      expect(maps.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(maps[0].width * maps[0].height * 2)
    }),
    seeded,
  )
})

const casesFile = process.env.SHADOWBENCH_VRAM_CASES

test.skipIf(!casesFile)('every reference case is exact', () => {
  const cases = JSON.parse(readFileSync(casesFile!, 'utf8')) as { id: string; input: {}; expect: {} }[]
  expect(cases.length).toBeGreaterThan(0)
  expect(cases.map(({ id, input }) => ({ id, ...size(input) }))).toMatchObject(
    cases.map((each) => ({ id: each.id, ...each.expect })),
  )
})
