import { describe, expect, test } from 'vitest'
import { composite, difference } from '../support/compositor.ts'
import { pixelAt, region, render } from '../support/gl.ts'
import { arrow, atlasOf, CLEAR, frameAt, paint, planOf, RED, sceneOf, tightAtlas } from '../support/sprites.ts'

const RIGHT = ['pre-baked', 'multi-pass', 'two-draw', 'one-pass']
const LIVE = ['multi-pass', 'two-draw', 'one-pass']
const tight = tightAtlas()

const pointer = arrow()

describe.each(['gamma', 'linear'])('in %s colour', (colorSpace) => {
  const look = { colorSpace, background: '#a0c0e0', 'shadow.color': '#402060', 'shadow.opacity': 0.7 }

  describe.each(tight.frames.map(({ name }) => name))('the %s frame of a tight atlas', (sprite) => {
    test.each(RIGHT)('%s draws a hard shadow exactly', (id) => {
      for (const offset of [
        [7, 5],
        [-9, 12],
        [0, -3],
        [2.5, -4.25],
      ]) {
        const scene = sceneOf(tight, { ...look, sprite, 'shadow.offset': offset })
        expect(difference(render(planOf(scene, id)), composite(scene)).largest, `${offset.join()}`).toBeLessThanOrEqual(
          2,
        )
      }
    })

    test('none draws the sprite alone', () => {
      const scene = sceneOf(tight, { ...look, sprite })
      expect(
        difference(render(planOf(scene, 'none')), composite(scene, { shadows: false })).largest,
      ).toBeLessThanOrEqual(1)
    })
  })

  test.each([
    ['pre-baked', 2],
    ['two-draw', 9],
    ['multi-pass', 31],
    ['one-pass', 37],
  ])('%s comes within %i levels of a Gaussian at every radius', (id, levels) => {
    for (const softness of [2, 3, 4, 6, 8, 12, 16]) {
      const scene = sceneOf(tight, { colorSpace, sprite: 'clockwise', screen: [128, 128], 'shadow.softness': softness })
      expect(difference(render(planOf(scene, id)), composite(scene)).largest, `radius ${softness}`).toBeLessThanOrEqual(
        levels,
      )
    }
  })

  test.each(LIVE)('%s is right while sprites turn, flip, fade and overlap under a moving light', (id) => {
    const motion = {
      count: 9,
      'scatter.size': 40,
      'motion.turn': 180,
      'motion.flip': true,
      'motion.fade': 0.6,
      'light.sweep': 70,
    }
    for (const seconds of [0, 1.7, 4.1]) {
      const scene = sceneOf(pointer, { ...look, ...motion }, seconds)
      const { largest, mean } = difference(render(planOf(scene, id)), composite(scene))
      expect(largest).toBeLessThanOrEqual(5)
      expect(mean).toBeLessThan(0.5)
    }
  })
})

test('half black over white is 128 in gamma and 188 in linear colour', () => {
  const square = atlasOf(paint(8, 8, () => RED))
  for (const id of RIGHT) {
    const shade = (colorSpace: string) => pixelAt(render(planOf(sceneOf(square, { colorSpace }), id)), 55, 55)[0]
    expect(Math.abs(shade('gamma') - 127.5), id).toBeLessThan(1)
    expect(Math.abs(shade('linear') - 187.5), id).toBeLessThan(1)
  }
})

test('a pre-baked shadow stays put when the light moves', () => {
  const [still, swung] = [0, 90].map((sweep) => sceneOf(pointer, { 'light.sweep': sweep }))
  const baked = render(planOf(swung, 'pre-baked'))
  expect(difference(baked, composite(still)).largest).toBeLessThanOrEqual(2)
  expect(difference(baked, composite(swung)).largest).toBeGreaterThan(100)
})

test('with all shadows first, none falls on another sprite', () => {
  const scene = sceneOf(atlasOf(paint(20, 20, () => RED)), { count: 12, 'scatter.size': null })
  const shadedRed = (order: string) =>
    region(render(planOf(scene, 'two-draw', { order })), ([r, g]) => g === 0 && Math.abs(r - 128) < 2).count
  expect(shadedRed('interleaved')).toBeGreaterThan(200)
  expect(shadedRed('shadows-first')).toBe(0)
})

describe.each(['trilinear', 'bilinear'])('with %s filtering', (filter) => {
  /** A hole among opaque neighbours: whatever is drawn from it has bled in. */
  const hole = atlasOf(
    paint(75, 61, (x, y) => (x >= 23 && x < 50 && y >= 19 && y < 41 ? CLEAR : RED)),
    [
      frameAt('hole', 23, 19, 27, 22),
      frameAt('left', 0, 0, 23, 61),
      frameAt('right', 50, 0, 25, 61),
      frameAt('above', 23, 0, 27, 19),
    ],
  )

  test.each(['none', ...RIGHT])('%s lets no neighbour in at any size or softness', (id) => {
    for (const [size, softness] of [
      [5, 0],
      [11, 3],
      [24, 0],
      [24, 9],
      [70, 5],
    ]) {
      const patch = {
        sprite: 'hole',
        count: 6,
        'scatter.size': size,
        'shadow.softness': softness,
        'motion.turn': 180,
        'atlas.filter': filter,
      }
      expect(region(render(planOf(sceneOf(hole, patch), id)), ([, g]) => g < 255).count, `${size} px`).toBe(0)
    }
  })

  test.each(RIGHT)('%s loses none of a shadow when the art is drawn small', (id) => {
    const solid = atlasOf(paint(90, 70, () => RED))
    for (const softness of [0, 3, 7]) {
      const patch = {
        count: 2,
        screen: [200, 100],
        'scatter.size': 20,
        'shadow.offset': [50, 0],
        'shadow.softness': softness,
      }
      const scene = sceneOf(solid, { ...patch, 'shadow.opacity': 0.2, 'atlas.filter': filter })
      scene.sprites = [{ ...scene.sprites[0], centerPx: [60.3, 50.4] }]
      const { data } = render(planOf(scene, id))
      const shade = data.reduce((sum, value, i) => (i % 4 === 0 ? sum + (255 - value) / 255 : sum), 0)
      expect(shade / (400 * 0.2), `radius ${softness}`).toBeCloseTo(1, 0.8)
    }
  })
})

test('a premultiplied page gives the same picture as its straight twin', () => {
  const page = tight.pages[0]
  const data = page.image.data.map((value, i, all) => (i % 4 === 3 ? value : Math.round((value * all[i | 3]) / 255)))
  const premultiplied = { ...tight, pages: [{ ...page, image: { ...page.image, data }, premultiplied: true }] }
  const [twin, straight] = [premultiplied, tight].map((art) => render(planOf(sceneOf(art), 'one-pass')))
  expect(difference(twin, straight).largest).toBeLessThanOrEqual(1)
})
