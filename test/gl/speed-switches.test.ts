import { describe, expect, test } from 'vitest'
import { storagesOf } from '../../core/frame/memory.ts'
import type { Pass } from '../../core/frame/pass.ts'
import { sumCounts } from '../../core/frame/work.ts'
import { builtInPreset } from '../../core/preset/built-in.ts'
import { setParams } from '../../core/preset/params.ts'
import { plannerOf } from '../../core/run/frame-planner.ts'
import { countWork } from '../../renderer/measure/count.ts'
import { gardenPlanner, type Patch } from '../core/garden/fixtures.ts'
import { executor, render } from '../support/gl.ts'

const SMALL = { screen: [160, 90], 'quality.mapSize': 256, 'quality.localMapSize': 128, 'quality.localAtlasSize': 512 }
const garden = (patch: Patch) => gardenPlanner({ ...SMALL, tiles: 19, ...patch })
const village = (patch: Patch) =>
  plannerOf({ preset: setParams(builtInPreset('lights')!, { ...SMALL, ...patch }), art: null, findings: [] })

const countsOf = (passes: Pass[]) => sumCounts(countWork(executor, passes))

function pixelsThatDiffer(a: Pass[], b: Pass[]) {
  const [first, second] = [render(a).data, render(b).data]
  return first.filter((value, i) => i % 4 === 1 && Math.abs(value - second[i]) > 1).length
}

describe('instancing', () => {
  const ON = { 'quality.instancing': true }

  test.each([
    // Six crops, their six grounds and the bank, and then the crops again for what draws them twice.
    ['none', {}, 13],
    ['baked', {}, 13],
    ['baked', { 'baked.uvRotation': 'pixel' }, 13],
    ['real-time', {}, 19],
    ['planar', {}, 19],
  ])('the garden in %s %j takes %i draws for the same picture', (id, patch, drawCalls) => {
    const [plain, merged] = [garden(patch).plan(id), garden({ ...patch, ...ON }).plan(id)]
    expect(countsOf(merged)).toMatchObject({ drawCalls, vertices: countsOf(plain).vertices })
    expect(pixelsThatDiffer(plain, merged)).toBe(0)
  })

  test('a lit scene keeps its picture', () => {
    const [plain, merged] = [{}, ON].map((patch) => village({ ...patch, 'quality.pixelLights': 1 }).plan('real-time'))
    expect(merged.flatMap(({ draws }) => draws).length).toBeLessThan(0.8 * plain.flatMap(({ draws }) => draws).length)
    expect(pixelsThatDiffer(plain, merged)).toBe(0)
  })

  test('each copy is shaded, and its matrix is not read for each vertex', () => {
    const [plain, merged] = [{}, ON].map((patch) => countWork(executor, garden(patch).plan('real-time'))[0].batches[0])
    const { uniqueVertices, attributeFloats } = plain
    expect(merged).toMatchObject({ drawCalls: 6, uniqueVertices, attributeFloats })
  })
})

describe('cached maps', () => {
  const ON = { 'quality.cacheMaps': true }
  const findingOf = (planner: ReturnType<typeof garden>) =>
    planner.review(['real-time']).find(({ code }) => code === 'cached-maps')

  test('a still map costs no draws, and keeps its picture, lookups and memory', () => {
    const [plain, cached] = [{}, ON].map((patch) => garden({ bounce: 0, ...patch }).plan('real-time'))
    expect(countWork(executor, cached)).toEqual(countWork(executor, plain).slice(1))
    expect(storagesOf(cached)).toEqual(storagesOf(plain))
    expect(pixelsThatDiffer(plain, cached)).toBe(0)
  })

  test('a changed scene is drawn again', () => {
    const release = executor.hold(garden({ bounce: 0, ...ON }).plan('real-time'))
    render(garden({ bounce: 0, ...ON }).plan('real-time'))
    const turned = { bounce: 0, 'light.direction': 90 }
    expect(pixelsThatDiffer(garden(turned).plan('real-time'), garden({ ...turned, ...ON }).plan('real-time'))).toBe(0)
    release()
  })

  test.each([
    [{}, /sways in it/],
    [{ bounce: 0, 'objects.corn.technique': 'real-time' }, /corn moves in it/],
    [{ bounce: 0, 'quality.cascades': 2 }, /follows the camera/],
    [{ bounce: 0, 'quality.fit': 'close' }, /follows the camera/],
  ])('a map that changes is drawn every frame, and says why: %j', (patch, why) => {
    const planner = garden({ ...patch, ...ON })
    expect(planner.plan('real-time').filter(({ once }) => once)).toEqual([])
    expect(findingOf(planner)?.message).toMatch(why)
  })

  test('an engine that cannot keep the map gets a warning', () => {
    const severityIn = (engine: string) => findingOf(garden({ bounce: 0, 'quality.engine': engine, ...ON }))?.severity
    expect(['threejs', 'unity-urp', 'godot4'].map(severityIn)).toEqual(['info', 'warning', 'warning'])
  })
})

test('a close fit has smaller texels and no more casters, in every cascade', () => {
  const [stable, close] = ['stable', 'close'].map(
    (fit) => village({ 'quality.fit': fit }).shadowMaps('real-time')[0].tiles,
  )
  expect(close).toHaveLength(2)
  close.forEach(({ metresPerTexel, casters }, cascade) => {
    expect(metresPerTexel).toBeLessThan(stable[cascade].metresPerTexel)
    expect(casters).toBeLessThanOrEqual(stable[cascade].casters)
  })
})

test('a close fit is warned of in an engine that has none', () => {
  const warnsIn = (engine: string) =>
    garden({ 'quality.fit': 'close', 'quality.engine': engine })
      .review(['real-time'])
      .some(({ code }) => code === 'close-fit')
  expect(['unity-builtin', 'unity-urp'].map(warnsIn)).toEqual([false, true])
})
