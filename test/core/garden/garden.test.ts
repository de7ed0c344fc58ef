import fc from 'fast-check'
import { mat4, vec3 } from 'gl-matrix'
import { describe, expect, test } from 'vitest'
import { memoryOf, storagesOf } from '../../../core/frame/memory.ts'
import { materialsOf, samplersOf } from '../../../core/frame/pass.ts'
import { describeParams } from '../../../core/preset/params.ts'
import { layField, TILE_SHAPES } from '../../../core/scenes/garden/field.ts'
import { gardenScene, gardenPlanner, placedCorners } from './fixtures.ts'

const plantsOf = (patch = {}) => gardenScene(patch).objects.filter((object) => object.surface.foliage)
const trianglesOf = (patch = {}) => plantsOf(patch).reduce((sum, { geometry }) => sum + geometry.count / 3, 0)

const SPIRAL = { shape: 'hexagonal', columns: null, rows: null } as const

describe('the field', () => {
  test('is 127 tiles of six plants, in about 100,000 triangles', () => {
    expect(gardenScene().objects.filter((object) => object.planting)).toHaveLength(127)
    expect(plantsOf()).toHaveLength(127)
    expect(plantsOf({ draws: 'per-plant' })).toHaveLength(762)
    expect(trianglesOf({ draws: 'per-plant' })).toBe(trianglesOf())
    expect(trianglesOf() / 100_000).toBeCloseTo(1, 1)
  })

  test('127 tiles are a whole hexagon, side by side, with every crop', () => {
    const tiles = layField(127, SPIRAL, 6, 1)
    const gaps = tiles.flatMap((a, i) => tiles.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.z - b.z)))
    expect(Math.min(...gaps)).toBeCloseTo(2 * TILE_SHAPES.hexagonal.inradius)
    expect(tiles.flatMap((tile) => tile.openSides)).toHaveLength(6 * 13)
    expect(new Set(tiles.map((tile) => tile.crop)).size).toBe(6)
  })

  test('repeats for one seed, differs for another, and keeps its tiles as it widens', () => {
    const planting = (count: number, seed: number) =>
      layField(count, SPIRAL, 6, seed).map(({ crop, turn }) => [crop, turn])
    expect(planting(2000, 1).slice(0, 50)).toEqual(planting(50, 1))
    expect(planting(50, 2)).not.toEqual(planting(50, 1))
  })

  test('stays in the picture and within its bounds, whatever the screen and the pose', () => {
    const side = fc.integer({ min: 16, max: 4096 })
    const patches = fc.record({
      tiles: fc.integer({ min: 1, max: 12 }),
      screen: fc.tuple(side, side),
      seed: fc.nat(99),
      rotation: fc.nat(360),
      bounce: fc.constantFrom(0, 1),
    })
    const holds = fc.property(patches, fc.nat(9), (patch, seconds) => {
      const scene = gardenScene(patch, seconds)
      const clipFromWorld = mat4.multiply(mat4.create(), scene.camera.clipFromView, scene.camera.viewFromWorld)
      for (const object of scene.objects) {
        const corners = placedCorners(scene, object)
        const clip = corners.map((corner) => vec3.transformMat4(vec3.create(), corner, clipFromWorld))
        expect(Math.max(...clip.flatMap((point) => [...point].map(Math.abs)))).toBeLessThan(1)
        const farthest = Math.max(...corners.map((corner) => vec3.distance(corner, object.bounds.center)))
        expect(farthest).toBeLessThan(object.bounds.radius + 1e-4)
      }
    })
    fc.assert(holds, { seed: 1, numRuns: 30 })
  })

  test('keeps its meshes, textures and bakes from frame to frame', () => {
    const moved = { growth: 0.4, rotation: 30, bounce: 1, 'light.direction': 90 }
    const [before, after] = [gardenPlanner().plan('baked'), gardenPlanner(moved, 2).plan('baked')]
    const meshes = new Set([...before, ...after].flatMap(({ draws }) => draws.map(({ mesh }) => mesh)))
    // Plants, tile and bank.
    expect(meshes.size).toBe(3)
    const keysOf = (passes: typeof before) =>
      materialsOf(passes)
        .flatMap(samplersOf)
        .map(([, { key }]) => key)
    expect(keysOf(after)).toEqual(keysOf(before))
  })

  test('gives every parameter a title and help, its own background included', () => {
    const params = describeParams('garden')
    expect(params.filter(({ title, description }) => !title || !description)).toEqual([])
    expect(params.find(({ path }) => path === 'background')).toMatchObject({ type: 'color', default: '#27434a' })
    expect(params.find(({ path }) => path === 'quality.taps')).toMatchObject({ choices: [1, 4, 5, 8, 9, 13, 16, 32] })
  })
})

describe('memory', () => {
  const memory = (technique: string, patch = {}) => memoryOf(storagesOf(gardenPlanner(patch).plan(technique)))

  test.each([
    ['rgba8', 4, 4],
    ['etc2', 0.5, 1],
    ['astc4x4', 1, 1],
  ])('in %s a ground texel takes %d bytes, and %d with the mask', (format, plainBytes, maskedBytes) => {
    const patch = { 'texture.format': format, 'texture.mipmaps': false }
    const texels = 6 * 256 * 256
    expect(memory('none', patch)).toEqual({ shadowMapBytes: 0, textureBytes: texels * plainBytes })
    expect(memory('baked', patch)).toEqual({ shadowMapBytes: 0, textureBytes: texels * maskedBytes })
    expect(memory('real-time', patch)).toEqual({ shadowMapBytes: 2048 * 2048 * 2, textureBytes: texels * plainBytes })
  })

  test('mipmaps add a third', () => {
    const ratio = memory('baked').textureBytes / memory('baked', { 'texture.mipmaps': false }).textureBytes
    expect(ratio).toBeCloseTo(4 / 3, 3)
  })
})

describe('the review of baked', () => {
  const review = (patch: Record<string, unknown>) =>
    gardenPlanner(patch)
      .review(['baked'])
      .map(({ code, severity }) => `${severity} ${code}`)

  test('finds no shadow shortened at any growth under the default light', () => {
    for (let step = 0; step <= 50; step++) expect(review({ growth: step / 50 })).toEqual(['info baked-flat'])
  })

  test.each([
    [{ 'light.height': 55 }, 'info baked-shortened'],
    [{ 'light.height': 25 }, 'warning baked-shortened'],
    [{ 'shadow.onPlants': true }, 'warning baked-ground-only'],
    [{ 'baked.artTurns': true }, 'info baked-art-turns'],
  ])('with %j adds %s', (patch, finding) => {
    expect(review(patch)).toEqual(['info baked-flat', finding])
  })
})

describe('the grid', () => {
  test.each([
    [{ 'grid.shape': 'square', tiles: 12 }, 4, 3],
    [{ 'grid.shape': 'square', tiles: 12, 'grid.rows': 2 }, 6, 2],
    [{ 'grid.shape': 'square', 'grid.columns': 3, 'grid.rows': 5 }, 3, 5],
    [{ tiles: 10, 'grid.columns': 5 }, 5, 2],
  ])('%j has %i columns and %i rows', (patch, columns, rows) => {
    const { objects } = gardenScene({ ...patch, plants: 9, draws: 'per-plant' })
    const depths = objects.filter(({ planting }) => planting).map(({ worldFromObject }) => worldFromObject[14])
    expect([depths.length, new Set(depths).size]).toEqual([columns * rows, rows])
    expect(objects.filter(({ castsShadow }) => castsShadow)).toHaveLength(9 * columns * rows)
  })

  test('the camera holds all of it from any angle, with the light still from the top left', () => {
    const pose = fc.record({
      'grid.shape': fc.constantFrom('square', 'hexagonal'),
      tiles: fc.integer({ min: 1, max: 9 }),
      plants: fc.constantFrom(1, 9),
      'camera.pitch': fc.integer({ min: 10, max: 90 }),
      'camera.yaw': fc.integer({ min: -180, max: 180 }),
    })
    const holds = fc.property(pose, (patch) => {
      const scene = gardenScene(patch)
      const clipFromWorld = mat4.multiply(mat4.create(), scene.camera.clipFromView, scene.camera.viewFromWorld)
      const inClip = (point: vec3) => vec3.transformMat4([0, 0, 0], point, clipFromWorld)
      const corners = scene.objects.flatMap((object) => placedCorners(scene, object)).map(inClip)
      expect(corners.every((corner) => [...corner].every((value) => Math.abs(value) <= 1))).toBe(true)
      const [x, , z] = scene.lights[0].direction
      const fall = vec3.subtract([0, 0, 0], inClip([x, 0, z]), inClip([0, 0, 0]))
      expect([fall[0] > 0, fall[1] > 0]).toEqual([true, true])
    })
    fc.assert(holds, { seed: 1, numRuns: 25 })
  })
})

test('the objects are made again for any parameter that changes them, and not for the light', () => {
  const objectsOf = (patch = {}, seconds = 0) => gardenScene({ tiles: 7, ...patch }, seconds).objects
  expect(objectsOf({ 'shadow.opacity': 0.9, 'light.height': 30 }, 2)).toBe(objectsOf())
  const changes = [
    { tiles: 8 },
    { plants: 3 },
    { growth: 0.5 },
    { draws: 'per-plant' },
    { rotation: 10 },
    { bounce: 1 },
    { seed: 2 },
    { colorSpace: 'linear' },
    { 'camera.yaw': 30 },
    { 'grid.shape': 'square' },
    { 'texture.format': 'etc2' },
    { 'shadow.onPlants': true },
    { 'objects.corn.technique': 'blob' },
  ]
  expect(changes.filter((patch) => objectsOf() === objectsOf(patch))).toEqual([])
})
