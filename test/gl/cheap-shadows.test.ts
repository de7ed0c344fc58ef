/** Baked, planar, blob and mixed pictures of small models, against a ray cast on the CPU. */
import { vec3 } from 'gl-matrix'
import { describe, expect, test } from 'vitest'
import { attenuationAt } from '../../core/forward/rules.ts'
import type { Model } from '../../core/scene/model.ts'
import { castRay } from '../../core/scene/rays.ts'
import { isSolid, rayThrough } from '../../core/scenes/level/pick.ts'
import { countWork } from '../../renderer/measure/count.ts'
import { executor, pixelAt, render } from '../support/gl.ts'
import { cube, floor, modelOf, levelPlanner, quarterCard } from '../support/props.ts'

const VIEW = {
  screen: [160, 120],
  ambient: '#404040',
  'camera.yaw': 20,
  'camera.pitch': 45,
  'camera.distance': 13,
  'lights.sun': { color: '#ffffff', intensity: 0.7 },
}
const AMBIENT = 0x40

const yard = modelOf({
  lawn: floor(10),
  tower: { ...cube(1, [-2, 0, 1]), scale: [1, 3, 1] },
  crate: cube(1.5, [0, 0, -0.5]),
  mirrored: { ...cube(1, [4, 0, 2]), scale: [-1, 2, 1] },
  buried: cube(1.4, [2.5, -1, -3]),
  leaf: quarterCard(3, [0, 1, 3.5]),
})

type Patch = Record<string, unknown>

/** Each pixel that the light reaches unless it is hidden, away from the edges of shadows and objects. */
function sample(source: Model, technique: string, patch: Patch = {}, casts = (_id: string) => true) {
  const stage = levelPlanner(source, { ...VIEW, ...patch })
  const { built } = stage
  const [picture, plain] = [technique, 'none'].map((id) => render(stage.plan(id)))
  const [light] = built.lights
  const casters = built.objects.filter(({ id }) => casts(id))
  const { width, height } = picture
  const truths = Array.from({ length: width * height }, (_, i) => {
    const [x, y] = [i % width, Math.floor(i / width)]
    const ray = rayThrough(built, x + 0.5, y + 0.5)
    const seen = castRay(built.objects, ray, isSolid)
    const lit = pixelAt(plain, x, y)[0]
    if (!seen || lit < AMBIENT + 12) return null
    const origin = vec3.scaleAndAdd([0, 0, 0], ray.origin, ray.direction, seen.metres - 1e-3)
    if (attenuationAt(light, { center: origin, radius: 0 }) === 0) return null
    const toLight =
      light.kind === 'directional'
        ? vec3.scale([0, 0, 0], light.direction, -1e3)
        : vec3.subtract([0, 0, 0], light.position, origin)
    const blocker = castRay(casters, { origin, direction: vec3.normalize([0, 0, 0], toLight) }, isSolid)
    const isHidden = blocker !== null && blocker.metres < vec3.length(toLight)
    return {
      id: seen.object.id,
      isHidden,
      by: isHidden ? blocker.object.id : '',
      error: Math.abs(
        pixelAt(picture, x, y)[0] - (isHidden ? AMBIENT * seen.object.geometry.mesh.attributes.color.data[0] : lit),
      ),
    }
  })
  return truths.flatMap((truth, i) => {
    const isClear = [-1, 1, -width, width].every(
      (step) => truths[i + step]?.id === truth?.id && truths[i + step]?.isHidden === truth?.isHidden,
    )
    return truth && isClear ? truth : []
  })
}

type Samples = ReturnType<typeof sample>

function expectRight(samples: Samples, blockers: string[], wrongShare = 0.01) {
  const hidden = samples.filter(({ isHidden }) => isHidden)
  expect([...new Set(hidden.map(({ by }) => by))]).toEqual(expect.arrayContaining(blockers))
  const wrong = samples.filter(({ error }) => error > 6)
  expect(wrong.length, JSON.stringify(wrong.slice(0, 5))).toBeLessThanOrEqual(hidden.length * wrongShare)
}

const onLawn = (samples: Samples) => samples.filter(({ id }) => id === 'lawn')

describe('baked', () => {
  test("a sun's shadows fall on the ground and on other objects, with a cutout's holes", () => {
    const samples = sample(yard, 'baked')
    expectRight(samples, ['tower', 'crate', 'mirrored', 'leaf'])
    expect(samples.filter(({ id, isHidden }) => id === 'crate' && isHidden).length).toBeGreaterThan(20)
  })

  test.each(['point', 'spot'])("so do a %s light's", (kind) => {
    const lamp = { kind, position: [1.7, 3.5, 1.3], pitch: 90, cone: 140, range: 30, intensity: 1 }
    expectRight(sample(yard, 'baked', { 'lights.sun': lamp }), ['tower', 'crate', 'leaf'])
  })

  test('a floor under a roof and the roof each keep their own shadow', () => {
    const source = modelOf({
      lawn: floor(10),
      roof: { ...cube(1, [0, 2, 0]), scale: [4, 0.1, 4] },
      chimney: cube(1, [-0.5, 2.1, 0.5]),
    })
    const samples = sample(source, 'baked', { 'camera.pitch': 30 })
    expectRight(samples, ['roof', 'chimney'])
  })

  test('a moved light is baked afresh while the old bake is still held', () => {
    const release = executor.hold(levelPlanner(yard, VIEW).plan('baked'))
    render(levelPlanner(yard, VIEW).plan('baked'))
    expectRight(sample(yard, 'baked', { 'lights.sun.yaw': 120 }), ['tower'])
    release()
  })

  test('three lights cost one sample a pixel, and match their shadow maps', () => {
    const lamp = (x: number, color: string) => ({
      kind: 'point',
      position: [x, 4, 0],
      range: 25,
      intensity: 0.6,
      color,
    })
    const source = modelOf({ lawn: floor(10), crate: cube(1.5, [0, 0, 0]) })
    const stage = levelPlanner(source, {
      ...VIEW,
      'lights.sun.intensity': 0.3,
      'lights.a': lamp(-4, '#ff0000'),
      'lights.b': lamp(4, '#00ff00'),
    })
    const [baked, mapped, plain] = ['baked', 'real-time', 'none'].map((id) => render(stage.plan(id)).data)
    const differences = (other: Uint8Array) => mapped.filter((value, i) => Math.abs(value - other[i]) > 15).length
    expect(differences(baked)).toBeLessThan(differences(plain) / 15)
    const [work] = countWork(executor, stage.plan('baked'))
    expect(work.textureSamples).toBe(work.fragments)
  })
})

describe('planar', () => {
  test('on the ground it is the real shadow, darkened once, and what is buried casts none', () => {
    expectRight(onLawn(sample(yard, 'planar')), ['tower', 'crate', 'mirrored', 'leaf'])
  })

  test("it ends at the ground's edge, and leaves out a ground that does not receive", () => {
    const source = modelOf({
      lawn: floor(4),
      path: floor(4, [4, 0, 0]),
      tower: { ...cube(1, [1, 0, 0]), scale: [1, 6, 1] },
    })
    const stage = levelPlanner(source, {
      ...VIEW,
      ground: 'off',
      'lights.sun.yaw': -90,
      'objects.path.receives': false,
    })
    const [picture, plain] = ['planar', 'none'].map((id) => render(stage.plan(id)).data)
    const changed = [...picture.keys()].filter((i) => i % 4 === 0 && picture[i] !== plain[i]).map((i) => i / 4)
    const ids = changed.map(
      (i) =>
        castRay(stage.built.objects, rayThrough(stage.built, (i % 160) + 0.5, Math.floor(i / 160) + 0.5))?.object.id,
    )
    expect(ids.filter((id) => id === 'lawn').length).toBeGreaterThan(5)
    expect(ids.filter((id) => id !== 'lawn').length).toBeLessThan(4)
  })

  test('a level in one mesh does not shade its own floor', () => {
    const source = modelOf({ lawn: { faces: [...floor(10).faces, ...cube(2, [0, 0, 0]).faces] } })
    // The depth offset lets a shadow climb one pixel of a wall that is part of the ground's mesh.
    expectRight(sample(source, 'planar'), ['lawn'], 0.04)
  })

  test('it does not fight the thin triangles of the added ground for depth', () => {
    const samples = sample(modelOf({ box: cube(3, [0, 0, 0]) }), 'planar')
    expectRight(
      samples.filter(({ id }) => id === 'ground'),
      ['box'],
    )
  })
})

test('a blob is as dark as a real shadow in its middle, and leaves the rest alone', () => {
  const source = modelOf({ lawn: floor(10), bird: cube(1, [0, 0.01, 0]) })
  const stage = levelPlanner(source, { ...VIEW, 'camera.pitch': 90, 'camera.target': [0, 0, 0], 'blob.size': 4 })
  const [picture, plain] = ['blob', 'none'].map((id) => render(stage.plan(id)))
  expect(Math.abs(pixelAt(picture, 89, 60)[0] - AMBIENT)).toBeLessThan(4)
  expect(pixelAt(picture, 115, 60)).toEqual(pixelAt(plain, 115, 60))
})

test('mixed: a real-time shadow that overlaps a baked one darkens the ground once', () => {
  const source = modelOf({
    lawn: floor(10),
    wall: { ...cube(1, [-2, 0, 1]), scale: [0.5, 3, 3] },
    hero: { ...cube(1, [-0.6, 0, 0]), scale: [1, 3, 1] },
  })
  const patch = { 'objects.hero.technique': 'real-time' }
  expectRight(onLawn(sample(source, 'mixed', patch)), ['wall', 'hero'])
  expectRight(onLawn(sample(source, 'mixed', { 'objects.hero.technique': 'none' }, (id) => id !== 'hero')), ['wall'])
})
