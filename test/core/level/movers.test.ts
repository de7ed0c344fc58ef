import { describe, expect, test } from 'vitest'
import type { Finding } from '../../../core/base/finding.ts'
import type { Vec3 } from '../../../core/base/vectors.ts'
import { tierOf, assumed } from '../../../core/engines/shared/tier.ts'
import { csvRowsOf } from '../../../core/features/report/csv.ts'
import { markdownOf } from '../../../core/features/report/markdown.ts'
import { needsOf, spacesOf } from '../../../core/features/tune/spaces.ts'
import { setParams } from '../../../core/preset/params.ts'
import { defaultPreset, hasChosenTechniques } from '../../../core/preset/preset.ts'
import { withLevel } from '../../../core/preset/with-level.ts'
import { casesOf, drawnCases, qualityOf, tierParams } from '../../../core/run/cases.ts'
import { plannerOf } from '../../../core/run/frame-planner.ts'
import { countedRun } from '../../../core/run/record.ts'
import { parseRun } from '../../../core/run/schema.ts'
import { verdictOf } from '../../../core/run/verdict.ts'
import type { LightFlags, Model } from '../../../core/scene/model.ts'
import { cube, engineLight, floor, levelOf, levelPlanner } from '../../support/props.ts'
import { batchOf, fetchOf, passOf, roundGpu, workOf } from '../cost/work.ts'

const still = { lawn: floor(10), crate: cube(1, [0, 0, 0]) }
const props = { ...still, hero: { ...cube(1, [3, 0, 0]), flags: { moves: 'body' as const } } }
const level = levelOf(props)
const under = (flags: Partial<LightFlags>) => levelOf(props, { lights: [engineLight('sun', 'directional', flags)] })
const gpu = roundGpu()

/** A run with the level's own findings, in which only real-time shadows are over budget. */
function runOf(model: Model, findings: Finding[] = []) {
  const preset = { ...withLevel(defaultPreset('model'), model), gpus: [gpu.id], profiles: [gpu] }
  const ms: Record<string, number> = { none: 0, baked: 0.1, mixed: 0.2, blob: 0.3, planar: 9, 'real-time': 9 }
  const counted = drawnCases(preset).map(({ id }) => {
    const work = workOf(
      passOf([batchOf({ fragments: 1, fetches: [fetchOf((1 + ms[id]) * 1e6)] })], { width: 1, height: 1 }),
    )
    return [id, { ...work, shadowMaps: [] }] as const
  })
  const reviewed = plannerOf({ preset, art: null, model, findings }).review(preset.techniques)
  const host = { renderer: 'test', software: true, clock: 'wall' as const }
  return countedRun(preset, host, [...findings, ...reviewed], new Map(counted))
}

describe('what moves', () => {
  const bakedCasters = (technique: string, patch = {}) =>
    levelPlanner(level, patch)
      .plan(technique)
      .find(({ name }) => name.startsWith('bake depths'))!.draws.length

  test('is never baked, unless its flag is corrected', () => {
    const named = { 'objects.hero.technique': 'baked' }
    expect([bakedCasters('baked'), bakedCasters('mixed'), bakedCasters('mixed', named)]).toEqual([2, 2, 2])
    expect(levelPlanner(level).warnings('baked')).toEqual(['baked-movers'])
    expect(bakedCasters('baked', { 'objects.hero.moves': false })).toBe(3)
    expect(levelPlanner(level, { 'objects.hero.moves': false }).warnings('baked')).toEqual([])
  })

  test('gets a blob in a mix, or the shadow that is chosen', () => {
    const { draws } = levelPlanner(level).plan('mixed').at(-1)!
    expect(draws.filter(({ material }) => material.program.name === 'blob').map(({ count }) => count)).toEqual([6])
    const [map] = levelPlanner(level, { 'mixed.movers': 'real-time' }).shadowMaps('mixed')
    expect(map.tiles[0].casters).toBe(1)
  })

  test('gets one blob for all its limbs, and is no fault over a void', () => {
    const part = (at: Vec3, prefab: string) => ({ ...cube(0.5, at), flags: { moves: 'body' as const, prefab } })
    const limbs = { legs: part([3, 0, 0], 'hero.tscn'), torso: part([3, 0.5, 0], 'hero.tscn') }
    const coins = { coin: part([3.5, 0, 0], 'coin.tscn'), 'coin 2': part([30, 0, 0], 'coin.tscn') }
    const model = levelOf({ ...still, ...limbs, ...coins })
    expect(levelPlanner(model).plan('mixed').at(-1)!.draws.at(-1)!.count).toBe(2 * 6)
    expect(levelPlanner(model).warnings('mixed')).toEqual([])
    expect(verdictOf(runOf(model), gpu).details[0]).toContain('4 objects that move (hero, coin)')
  })

  test('has no blob drawn while it is out of sight', () => {
    const { draws } = levelPlanner(level, { 'camera.target': [-5, 0, 0], 'camera.fov': 10 })
      .plan('mixed')
      .at(-1)!
    expect(draws.map(({ material }) => material.program.name)).not.toContain('blob')
    expect(draws.length).toBeGreaterThan(0)
  })

  test('may be added by a script, which the verdict says where a plain bake wins', () => {
    const { best, details } = verdictOf(runOf(levelOf(still)), gpu)
    expect([best, details[0]]).toEqual(['baked', expect.stringMatching(/^Nothing moves in this level/)])
  })

  test('adds a mix to the default techniques, and to no chosen list', () => {
    const opened = setParams(withLevel(defaultPreset('model'), level), { 'camera.yaw': 5 })
    expect([opened.techniques.includes('mixed'), hasChosenTechniques(opened)]).toEqual([true, false])
    expect(withLevel(opened, levelOf(still)).techniques).not.toContain('mixed')
    expect(withLevel({ ...opened, techniques: ['blob'] }, level).techniques).toEqual(['blob'])
    expect(setParams(defaultPreset('model'), { 'objects.hero.moves': true }).techniques).toContain('mixed')
  })

  test('keeps a plain bake from winning, and the verdict says what the mix is', () => {
    const { best, details } = verdictOf(runOf(level), gpu)
    expect(best).toBe('mixed')
    expect(details[0]).toBe('Mixed bakes what stands still, and gives blobs to 1 object that moves (hero).')
  })

  test('is tuned with each live technique', () => {
    const { built } = levelPlanner(level)
    const { spaces, ruledOut } = spacesOf(built, needsOf(built, []), ['baked', 'mixed'])
    expect(spaces.map(({ axes }) => axes[0][0]['mixed.movers'])).toEqual(['real-time', 'planar', 'blob'])
    expect(ruledOut.map(({ technique }) => technique)).toEqual(['baked'])
  })

  test('a light that moves is neither baked nor cached', () => {
    const moving = levelPlanner(under({ moves: 'animation' }), {
      'objects.hero.moves': false,
      'quality.cacheMaps': true,
    })
    expect([moving.plan('baked').length, moving.warnings('baked')]).toEqual([1, ['baked-moving-light']])
    expect(moving.plan('real-time')[0].once).toBe(false)
    expect(needsOf(moving.built, [])).toEqual(['light-moves'])
  })
})

test.each([
  ['no light', levelOf(props, { lights: [] }), /has no light/],
  ['shadows off', under({ casts: false }), /Shadows are off on sun/],
  ['a baked light', under({ mode: 'baked' }), /sun are in the engine's lightmap/],
])('a level with %s draws no shadow and gives no figure, until its fix is applied', (_name, model, cause) => {
  const planner = levelPlanner(model)
  for (const id of ['baked', 'real-time', 'blob', 'planar', 'mixed']) {
    expect(planner.plan(id).map(({ draws }) => draws.length)).toEqual([3])
  }
  const run = runOf(model)
  const { headline, details, best } = verdictOf(run, gpu)
  expect([headline, details[0], best]).toEqual([expect.stringMatching(/^No light/), expect.stringMatching(cause), null])
  expect(markdownOf(run, 'level').split('###')[0]).not.toMatch(/\d ms/)
  expect(levelPlanner(model, run.findings[0].fix!.patch).shadowMaps('real-time')).toHaveLength(1)
})

test('what is not drawn is counted in the verdict and in each report, also from a saved run', () => {
  const notDrawn = (count: number, noun: string): Finding => {
    return { code: 'not-drawn', severity: 'info', subject: 'level', message: '', tally: { count, noun } }
  }
  const run = parseRun(
    JSON.parse(JSON.stringify(runOf(level, [notDrawn(18, 'particle system'), notDrawn(1, 'terrain')]))),
  )
  const words = '18 particle systems and 1 terrain'
  expect(verdictOf(run, gpu).caveats).toEqual([`Not drawn or priced: ${words}.`])
  expect(markdownOf(run, 'level').split('**')[0]).toContain(words)
  expect(csvRowsOf(run, 'level')[1].at(-1)).toBe(words)
})

test('a camera that sees almost nothing is named before the figures', () => {
  const run = runOf(level)
  const caveatsAt = (coverage: number) => {
    const baselines = run.baselines.map((bare) => ({ ...bare, counted: { ...bare.counted, coverage } }))
    return verdictOf({ ...run, baselines, preset: { ...run.preset, inputs: [{ path: 'level.tscn' }] } }, gpu).caveats
  }
  expect([caveatsAt(0.02), caveatsAt(0.2)]).toEqual([[expect.stringMatching(/^Only 2.0% of the screen/)], []])
})

test("a sun's own cascades replace a tier's, and the user's replace both", () => {
  const tier = tierOf(
    { name: 'default', files: [], settings: {} },
    { cascades: assumed(4, ''), distance: assumed(100, '') },
  )
  const model = under({ cascades: { count: 1, splits: [0.1, 0.2, 0.5], distance: 80, blends: false } })
  const opened = withLevel({ ...defaultPreset('model'), tiers: [tier] }, model)
  expect(qualityOf(tierParams(opened))).toMatchObject({ cascades: 1, distance: 80 })
  expect(casesOf(opened).map(({ title }) => title)).toContain('Real-time map')
  expect(opened.tiers[0].values.every(({ basis }) => basis === 'read')).toBe(true)
  expect(qualityOf(tierParams(withLevel(setParams(opened, { 'quality.cascades': 2 }), model)))!.cascades).toBe(2)
})

test('a blob finds its floor among more instanced triangles than an array could hold', () => {
  const model = levelOf({ tile: { ...floor(2), flags: { casts: false } }, crate: cube(1, [0, 0, 0]) })
  const { mesh } = model.parts[0]
  mesh.indices = new Uint16Array(60_000).map((_, at) => mesh.indices[at % 6])
  const [tile] = model.nodes
  tile.worldFromObject = new Float32Array(16 * 1000).map((_, at) =>
    at % 16 === 12 ? 2 * Math.floor(at / 16) : tile.worldFromObject[at % 16],
  )
  const planner = levelPlanner(model)
  const drawsOf = (id: string) => planner.plan(id).flatMap(({ draws }) => draws).length
  expect(drawsOf('blob')).toBe(drawsOf('none') + 1)
})
