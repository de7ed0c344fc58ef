import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { paddingReport, reportedAtlas } from '../../../core/features/doctor/sprite-padding.ts'
import { checkSprites } from '../../../core/features/doctor/sprites.ts'
import { setParams } from '../../../core/preset/params.ts'
import { spriteTechniques } from '../../../core/preset/techniques.ts'
import type { Atlas } from '../../../core/scene/atlas.ts'
import { alphaBoundsOf, isClipped, lacksPadding } from '../../../core/techniques/shared/sprite/padding.ts'
import { atlasOf, CLEAR, frameAt, paint, projectOf, RED, sceneOf, tightAtlas } from '../../support/sprites.ts'

const asIs = { 'atlas.asIs': true }
const within = (x: number, y: number, left: number, top: number, side: number) =>
  x >= left && y >= top && x < left + side && y < top + side

function check(art: Atlas, techniques: string[], patch = {}) {
  const project = projectOf(art, patch)
  return checkSprites({ ...project, preset: { ...project.preset, techniques } })
}
const codes = (...args: Parameters<typeof check>) => [...new Set(check(...args).map(({ code }) => code))]

describe('the padding report', () => {
  test('gives the margin needed against the margin there, and what is cut off', () => {
    const square = atlasOf(paint(32, 32, (x, y) => (within(x, y, 6, 6, 20) ? RED : CLEAR)))
    const [report] = paddingReport(sceneOf(square, { ...asIs, 'shadow.offset': [9, -4] }), 'one-pass')
    expect(report).toMatchObject({
      margin: { left: { needs: 0, has: 6 }, top: { needs: 4, has: 6 }, right: { needs: 9, has: 6 } },
      clipped: [{ side: 'right', rect: { x: 32, y: 2, width: 3, height: 20 } }],
      bleeds: [],
      shortfall: 3,
    })
  })

  const stacked = (neighbour: boolean) =>
    atlasOf(
      paint(48, 64, (x, y) => (within(x, y, 16, 16, 16) ? RED : CLEAR)),
      [frameAt('empty', 16, 34, 16, 16), ...(neighbour ? [frameAt('above', 16, 16, 16, 16)] : [])],
    )

  test('names the neighbour that bleeds in, and the texels', () => {
    const scene = sceneOf(stacked(true), { ...asIs, 'shadow.offset': [0, 5] })
    const [worst, next] = paddingReport(scene, 'one-pass')
    expect([worst.name, worst.shortfall, next.shortfall]).toEqual(['above', 5, 3])
    expect(next.gap.top).toEqual({ needs: 5, has: 2 })
    expect(next.bleeds).toEqual([
      { side: 'top', from: { frame: 'above' }, rect: { x: 16, y: 29, width: 16, height: 3 } },
    ])
  })

  test('tells texels of no frame from the edge of the page', () => {
    const sources = (art: Atlas) =>
      paddingReport(sceneOf(art, { ...asIs, 'shadow.offset': [0, 5] }), 'one-pass')[0].bleeds.map(({ from }) => from)
    expect(sources(stacked(false))).toEqual(['loose'])
    expect(new Set(sources(atlasOf(paint(8, 8, () => RED))))).toEqual(new Set(['edge']))
  })

  test('of a layout holds only its frames, and asks no margin of one that never casts', () => {
    const layout = { a: { frame: 'plain' }, b: { frame: 'trimmed', casts: false } }
    const reports = paddingReport(sceneOf(tightAtlas(), { ...asIs, layout }), 'one-pass')
    expect(reports.map(({ name, clipped }) => [name, clipped.length > 0])).toEqual([
      ['plain', true],
      ['trimmed', false],
    ])
  })

  test('agrees with the rules that draw the picture, and passes once the atlas is re-padded', () => {
    const art = tightAtlas()
    const offset = fc.integer({ min: -12, max: 12 })
    const patch = fc.record({
      count: fc.constantFrom(1, 5),
      'shadow.offset': fc.tuple(offset, offset),
      'shadow.softness': fc.nat(8),
      'scatter.size': fc.integer({ min: 12, max: 90 }),
      'motion.turn': fc.constantFrom(0, 30),
    })
    const live = spriteTechniques.filter(({ id }) => id !== 'pre-baked' && id !== 'one-pass-article')
    fc.assert(
      fc.property(patch, fc.constantFrom(...live), (changes, technique) => {
        const scene = sceneOf(art, { ...changes, ...asIs })
        const reach = technique.reach(scene, technique.params.parse({}))
        for (const { name, clipped, bleeds, shortfall } of paddingReport(scene, technique.id)) {
          const i = art.frames.findIndex((frame) => frame.name === name)
          const faults = [isClipped(art.frames[i], alphaBoundsOf(art)[i], reach), lacksPadding(art, i, reach)]
          expect([clipped.length > 0, bleeds.length > 0, shortfall > 0]).toEqual([...faults, faults.includes(true)])
        }
        const padded = sceneOf(art, changes)
        const reports = paddingReport(padded, technique.id)
        expect(reports.map(({ shortfall }) => shortfall)).toEqual([0, 0, 0, 0])
        expect(reports.map(({ rect }) => rect)).toEqual(
          reportedAtlas(padded, technique.id).frames.map(({ rect }) => rect),
        )
      }),
      { seed: 3, numRuns: 80 },
    )
  })
})

describe('findings', () => {
  test('name each frame, and their fix leaves no warning', () => {
    const project = projectOf(tightAtlas(), asIs)
    const preset = { ...project.preset, techniques: ['one-pass'] }
    const warnings = (patch = {}) =>
      checkSprites({ ...project, preset: setParams(preset, patch) }).filter(({ severity }) => severity === 'warning')
    expect(new Set(warnings().map(({ subject }) => subject)).size).toBe(4)
    expect(warnings(warnings()[0].fix.patch)).toEqual([])
  })

  test('ask for mipmaps where art is drawn small', () => {
    const found = (size: number) =>
      codes(tightAtlas(), ['none'], { count: 3, 'scatter.size': size, 'texture.mipmaps': false })
    expect(found(10)).toContain('minified-without-mipmaps')
    expect(found(40)).not.toContain('minified-without-mipmaps')
  })

  test.each([
    ['black', CLEAR, 'one-pass', ['hidden-colour-fringes']],
    ['bled', [255, 0, 0, 0], 'one-pass', []],
    ['bled', [255, 0, 0, 0], 'one-pass-article', ['hidden-colour-glows']],
  ])('judge %s colour under zero alpha (%j) for %s', (_, under, technique, expected) => {
    const art = atlasOf(paint(40, 40, (x, y) => (within(x, y, 12, 12, 16) ? RED : under)))
    expect(codes(art, [technique])).toEqual(expected)
  })

  test('say what breaks the batch', () => {
    const { pages, ...one } = atlasOf(paint(8, 8, () => [0, 0, 0, 255]))
    const two = {
      ...one,
      pages: [pages[0], pages[0]],
      frames: [frameAt('a', 0, 0, 8, 8), frameAt('b', 0, 0, 8, 8, { page: 1 })],
    }
    const layout = { 1: { frame: 'a' }, 2: { frame: 'b' }, 3: { frame: 'a' } }
    expect(check(two, ['one-pass'], { layout })).toMatchObject([
      { code: 'batch-broken-by-pages', message: expect.stringContaining('3 for 3 sprites') },
    ])
    const onePage = { ...one, pages }
    expect(codes(onePage, ['one-pass', 'multi-pass', 'two-draw'], { count: 9 })).toEqual([
      'batch-broken-by-passes',
      'batch-broken-by-interleaving',
    ])
    expect(codes(onePage, ['two-draw'], { count: 9, 'two-draw.order': 'shadows-first' })).toEqual([])
  })
})
