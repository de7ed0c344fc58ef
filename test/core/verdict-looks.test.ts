import { expect, test } from 'vitest'
import { markdownOf } from '../../core/features/report/markdown.ts'
import { setParams } from '../../core/preset/params.ts'
import { defaultPreset, type Preset } from '../../core/preset/preset.ts'
import { countedRun } from '../../core/run/record.ts'
import { verdictOf } from '../../core/run/verdict.ts'
import { around, batchOf, fetchOf, passOf, roundGpu, workOf } from './cost/work.ts'

const gpu = roundGpu({}, { texture: around(1, 1.5) })
const host = { renderer: 'test', software: true, clock: 'wall' as const }

/** Each technique's extra milliseconds, give or take a factor of 1.5, and its score. */
type Shadows = Record<string, [ms: number, looks?: number]>

function runOf(shadows: Shadows, ms: number, base: Preset = defaultPreset('garden')) {
  const budget = { ...base.budget, ms }
  const preset = { ...base, techniques: Object.keys(shadows), gpus: [gpu.id], profiles: [gpu], budget }
  const counted = Object.entries<Shadows[string]>({ none: [0], ...shadows }).map(([id, [extra, looks]]) => {
    const work = workOf(passOf([batchOf({ fragments: 1, fetches: [fetchOf((1 + extra) * 1e6)] })]))
    return [id, { ...work, shadowMaps: [], looks }] as const
  })
  return countedRun(preset, host, [], new Map(counted))
}

const judged = (...args: Parameters<typeof runOf>) => verdictOf(runOf(...args), gpu)
const corn: Shadows = { baked: [0.1, 0.368], blob: [0.2, 0.2], planar: [4, 0.89], 'real-time': [8, 0.983] }

test.each([
  [13, 'real-time', /^Real-time map fits: looks 98.3%/],
  [7, 'planar', /^Planar fits: looks 89.0%/],
  [4.5, 'planar', /^Planar is tight/],
  [2, null, /^Nothing that looks right fits in 2 ms. Planar comes nearest: looks 89.0%/],
])('with %d ms, a mask that scores 36.8%% is passed over for %s', (ms, best, headline) => {
  expect(judged(corn, ms)).toMatchObject({ best, headline: expect.stringMatching(headline) })
})

test('where only poor shadows fit, the first detail says why they will not do', () => {
  expect(judged(corn, 2).details[0]).toMatch(
    /^Baked mask would win on cost, but is not recommended. It looks only 36.8%/,
  )
})

test('a poor score behind the winner is called that, and not a fault', () => {
  const { details } = judged({ baked: [0.1, 0.8], blob: [0.2, 0.4] }, 2)
  expect(details).toContainEqual(expect.stringMatching(/^Blob fits: looks 40.0%.*too low to recommend.$/))
})

test('the price of a map that may be cached is not passed off as that of a moving light', () => {
  const sentence = (cacheMaps: boolean) => {
    const preset = setParams(defaultPreset('garden'), { 'quality.cacheMaps': cacheMaps })
    const run = runOf({ baked: [0.1], 'real-time': [8] }, 2, preset)
    const size = { width: 256, height: 256, faces: 1, bytes: 2 * 256 ** 2, tile: 256, shrunk: false, working: '' }
    run.results.at(-1)!.shadowMaps = [{ ...size, light: 'sun', kind: 'directional', tiles: [] }]
    return verdictOf(run, gpu).details.find((detail) => detail.includes('moving light'))
  }
  expect(sentence(true)).toContain('turn off "Cache still maps"')
  expect(sentence(false)).toMatch(/Real-time map, which is 4× over budget[^.]*\.$/)
})

test('the score overrules the usual order', () => {
  expect(judged({ baked: [1, 0.97], 'real-time': [0.5, 0.8] }, 2).best).toBe('baked')
  expect(judged({ 'one-pass': [0.5, 0.9], 'two-draw': [1, 0.99] }, 2, defaultPreset('sprites')).best).toBe('two-draw')
})

test('of looks that tie with the best the cheapest wins, and a tie with a tie is none', () => {
  expect(judged({ blob: [0.1, 0.952], baked: [0.5, 0.956], 'real-time': [1, 0.96] }, 2).best).toBe('baked')
})

test('the budget that is named for a better look buys it', () => {
  const shadows: Shadows = { ...corn, baked: [0.1, 0.8] }
  const [, ms] = /than Baked mask \(80.0%\), Planar \(89.0%\) needs ([\d.]+) ms/.exec(
    judged(shadows, 2).details.join(),
  )!
  expect([judged(shadows, Number(ms)).best, judged(shadows, Number(ms) * 0.95).best]).toEqual(['planar', 'baked'])
})

test('what probably fits beats what probably does not, however good that looks', () => {
  expect(judged({ planar: [1.8, 0.7], 'real-time': [2.5, 0.99] }, 2).best).toBe('planar')
})

test('without scores it goes by the usual order of the scene, and says so', () => {
  const shadows: Shadows = { baked: [0.1], planar: [1] }
  const [garden, model] = [judged(shadows, 2), judged(shadows, 2, defaultPreset('model'))]
  expect([garden.best, model.best]).toEqual(['planar', 'baked'])
  expect(garden.details).toContainEqual(expect.stringMatching(/^Looks were not scored.*--looks/))
  expect(judged(corn, 7).details.join()).not.toContain('not scored')
})

test("on the user's own plant, the headline of an unscored run asks for a score", () => {
  const own = { ...defaultPreset('garden'), inputs: [{ path: 'corn.glb' }] }
  const headlines = [
    judged({ baked: [0.1] }, 2, own),
    judged({ baked: [0.1] }, 2),
    judged({ baked: [0.1, 0.8] }, 2, own),
  ]
  expect(headlines.map(({ headline }) => headline.includes('Score its looks'))).toEqual([true, false, false])
})

test('a technique that draws no shadow is given no figure', () => {
  const { details } = judged({ baked: [0.1, 0.8], blob: [0, 0] }, 2)
  expect(details.filter((detail) => detail.includes('Blob'))).toEqual(['No shadow is drawn here by Blob.'])
  expect(judged({ blob: [0, 0] }, 2).headline).toMatch(/^No technique draws a shadow/)
})

test('a report gives the same verdict', () => {
  expect(markdownOf(runOf(corn, 7), 'corn')).toContain(`**${judged(corn, 7).headline}**`)
})
