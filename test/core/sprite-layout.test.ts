import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import type { Vec2 } from '../../core/base/vectors.ts'
import { uprightImage } from '../../core/scene/atlas.ts'
import { pickSprite } from '../../core/scenes/sprites/layout.ts'
import { tightMeshOf } from '../../core/techniques/one-pass-tight/one-pass-tight.ts'
import { disc, sceneOf, tightAtlas } from '../support/sprites.ts'

const art = tightAtlas()

describe('a layout', () => {
  test('takes the place of the scatter, by layer and then in order', () => {
    const layout = { top: { layer: 2 }, first: { frame: 'trimmed' }, second: {}, under: { layer: -1 } }
    const { sprites } = sceneOf(art, { count: 500, layout })
    expect(sprites.map(({ id }) => id)).toEqual(['under', 'first', 'second', 'top'])
    expect(sprites[1]).toMatchObject({ frame: 3, centerPx: [48, 48], scale: 1, casts: true })
  })

  test.each([
    [{ 'layout.hero.frame': 'nobody' }, /layout.hero.frame is "nobody", but test has no such frame/],
    [{ 'layout.hero.scale': 0 }, /layout.hero.scale/],
    [{ 'layout.hero.size': 2 }, /size/],
  ])('%j is refused', (patch, message) => {
    expect(() => sceneOf(art, patch)).toThrow(message)
  })

  test('is picked by its art, topmost first', () => {
    // The frame is an L, which is clear at its top right.
    const layout = {
      back: { scale: 2, flip: true },
      front: { scale: 2 },
      turned: { position: [200, 0], rotation: 180 },
    }
    const scene = sceneOf(art, { layout })
    const at = (x: number, y: number) => pickSprite(scene, x, y)?.id
    expect([at(30, 20), at(70, 20), at(70, 80), at(2, 2)]).toEqual(['front', 'back', 'front', undefined])
    expect([at(210, 15), at(190, 15)]).toEqual(['turned', undefined])
  })
})

describe('the mesh for an engine', () => {
  const holds = (outline: Vec2[], [x, y]: Vec2) =>
    outline.every(([ax, ay], i) => {
      const [bx, by] = outline[(i + 1) % outline.length]
      return (bx - ax) * (y - ay) - (by - ay) * (x - ax) >= -1e-9
    })

  test('holds every visible texel and its shadow, and its core is opaque, however a frame was packed', () => {
    const offset = fc.integer({ min: -12, max: 12 })
    fc.assert(
      fc.property(fc.constantFrom(art, disc()), fc.tuple(offset, offset), fc.boolean(), (atlas, [dx, dy], flip) => {
        const patch = { count: 4, 'scatter.size': null, 'shadow.offset': [dx, dy], 'motion.flip': flip }
        tightMeshOf(sceneOf(atlas, patch), { mipLevel: null, core: 'on' }).forEach(
          ({ outline, triangles, core }, i) => {
            const { trim } = atlas.frames[i]
            const { data, width } = uprightImage(atlas, atlas.frames[i])
            const faults = [...Array(data.length / 4).keys()].filter((at) => {
              const [x, y, alpha] = [
                (at % width) + trim.x + 0.5,
                Math.floor(at / width) + trim.y + 0.5,
                data[at * 4 + 3],
              ]
              const inCore = core && x > core.left && x < core.right && y > core.top && y < core.bottom
              const places: Vec2[] = [
                [x, y],
                [x + dx, y + dy],
                [x + (flip ? -dx : dx), y + dy],
              ]
              return (inCore && alpha < 255) || (alpha > 0 && !places.every((place) => holds(outline, place)))
            })
            expect([faults, triangles.length]).toEqual([[], 3 * (outline.length - 2)])
          },
        )
      }),
      { seed: 2, numRuns: 12 },
    )
  })

  test('has a core only where the preview draws one', () => {
    const meshOf = (count: number) => tightMeshOf(sceneOf(disc(), { count, screen: [512, 512], 'scatter.size': 96 }))[0]
    expect(meshOf(3).outline).toHaveLength(8)
    expect([meshOf(3).core, meshOf(400).core]).toEqual([null, expect.anything()])
  })
})
