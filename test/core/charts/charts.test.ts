import fc from 'fast-check'
import { expect, test } from 'vitest'
import { barAxisOf, barConfig, type Bar } from '../../../core/features/charts/bars.ts'
import {
  drawCallFigure,
  measuredTimeFigure,
  memoryFigure,
  phoneTimeFigure,
  rendererName,
} from '../../../core/features/charts/figures.ts'
import { heatCells, heatMapOf } from '../../../core/features/charts/heat-map.ts'
import { tiesAmong } from '../../../core/features/charts/ties.ts'
import { defaultPreset } from '../../../core/preset/preset.ts'
import { sceneKinds, techniqueOf } from '../../../core/preset/scene-kinds.ts'
import type { Run } from '../../../core/run/run.ts'
import type { Result } from '../../../core/scene/result.ts'
import type { SceneName } from '../../../core/scenes/scene.ts'
import { around, art, batchOf, fetchOf, passOf, roundGpu, shadowMap, workOf } from '../cost/work.ts'

const MIB = 2 ** 20
const budget = { fps: 60, ms: 2, restMs: null }
const seeded = { seed: 1, numRuns: 200 }
const gpu = roundGpu({ depthTextures: false }, { texture: around(1, 1.5) })
const theme = {
  font: 'serif',
  text: '#ffffff',
  quiet: '#888888',
  line: '#444444',
  surface: '#000000',
  fit: { fits: '#0000ff', tight: '#ffff00', over: '#ff0000', unsupported: '#222222' },
}

/** A frame that takes `gpu` so many milliseconds of sampling, give or take a factor of 1.5. */
function frame(technique: string, ms: number, drawCalls = 1, storage = art): Result {
  const pass = passOf([batchOf({ drawCalls, fragments: 1, fetches: [fetchOf(ms * 1e6, { storage })] })])
  const estimated = { textureBytes: 4 * MIB, shadowMapBytes: storage === shadowMap ? 2 * MIB : 0 }
  const counted = { ...pass, coverage: 1, overdraw: 1 }
  return {
    id: technique,
    technique,
    baselineId: 'none',
    measured: null,
    looks: null,
    predictions: [],
    shadowMaps: [],
    counted,
    estimated,
    ...workOf(pass),
  }
}

/** `none` takes 1 ms, and was not asked for. */
function compared(scene: SceneName, ...results: Result[]): Run {
  const host = { renderer: 'Test GPU', software: false, clock: 'gpu-timer' as const }
  return { version: 1, preset: defaultPreset(scene), host, findings: [], results, baselines: [frame('none', 1)] }
}

function timed(result: Result, extraGpuMs: { value: number; low: number; high: number } | null): Result {
  const samples = { gpuMs: [1, 2, 3], cpuMs: [1, 2, 3] }
  return { ...result, measured: { gpuMs: around(3), cpuMs: around(1), extraGpuMs, samples } }
}

const barsOf = (...values: number[]): Bar[] => values.map((value) => ({ label: '', color: '#ffffff', value, text: '' }))
const sprites = compared('sprites', frame('multi-pass', 1.4, 1001), frame('two-draw', 3), frame('one-pass', 1.8))
const garden = compared('garden', frame('baked', 1.3), frame('real-time', 2, 128, shadowMap))

test('no two techniques of a scene share a colour', () => {
  for (const [scene, { techniques }] of Object.entries(sceneKinds)) {
    expect(new Set(techniques.map(({ id }) => techniqueOf(scene as SceneName, id).color)).size).toBe(techniques.length)
  }
})

test('a technique has its one colour in every chart, whichever others were compared', () => {
  const alone = compared('sprites', frame('one-pass', 2))
  const figures = [
    phoneTimeFigure(alone, gpu, budget),
    measuredTimeFigure(sprites),
    drawCallFigure(alone),
    memoryFigure(sprites),
  ]
  expect(new Set(figures.map(({ bars }) => bars.at(-1)!.color))).toEqual(
    new Set([techniqueOf('sprites', 'one-pass').color]),
  )
})

test("the phone's chart shows extras against the budget, with the CPU's where that is what costs", () => {
  const figure = phoneTimeFigure(sprites, gpu, budget)
  expect(figure).toMatchObject({ kind: 'estimated', marker: { value: 2 } })
  expect(figure.bars.map(({ label, text }) => `${label.trim()} ${text.replace(/\(.+ to .+\)/, '(range)')}`)).toEqual([
    'Multi-pass +0.4 ms (range)',
    'and its CPU +20 ms (range)',
    'Two-draw +2.0 ms (range)',
    'One-pass +0.8 ms (range)',
  ])
  expect(figure.bars[1].range).toEqual(around(20))
})

test('a technique that the phone cannot run has a reason and no bar', () => {
  const { bars, notes } = phoneTimeFigure(garden, gpu, budget)
  expect(bars[1]).toMatchObject({ value: null, text: 'cannot run' })
  expect(notes.at(-1)).toMatch(/^Real-time map: .*depth/)
})

test('what was not timed has no bar, and the clock and a software renderer are named', () => {
  const figure = measuredTimeFigure({ ...sprites, host: { renderer: 'llvmpipe', software: true, clock: 'wall' } })
  expect(figure.bars.map(({ value }) => value)).toEqual([null, null, null])
  expect(figure).toMatchObject({ subject: 'llvmpipe', caution: expect.stringMatching(/^Software renderer/) })
  expect(figure.notes[0]).toContain('Wall clock')
  expect(measuredTimeFigure(sprites).caution).toBeUndefined()
})

test('measured intervals that overlap are called a tie, with no shadow too', () => {
  const run = compared(
    'sprites',
    timed(frame('pre-baked', 1), { value: 0.1, low: -0.1, high: 0.2 }),
    timed(frame('two-draw', 1), { value: 9, low: 8, high: 10 }),
    timed(frame('one-pass', 1), { value: 0.3, low: 0.15, high: 0.4 }),
  )
  const { notes } = measuredTimeFigure({ ...run, baselines: [timed(run.baselines[0], null)] })
  expect(notes).toEqual([
    expect.stringContaining('Added to 3.00 ms'),
    'Ties: No shadow ≈ Pre-baked; Pre-baked ≈ One-pass.',
  ])
})

test('two ranges are in one tie exactly when they overlap', () => {
  const row = fc.tuple(fc.nat(20), fc.nat(5)).map(([low, width]) => ({ range: { value: low, low, high: low + width } }))
  fc.assert(
    fc.property(fc.array(row, { maxLength: 7 }), (rows) => {
      const ties = tiesAmong(rows)
      for (const [a, b] of rows.flatMap((one, i) => rows.slice(i + 1).map((other) => [one, other]))) {
        const overlap = a.range.low <= b.range.high && b.range.low <= a.range.high
        expect(ties.some((tie) => tie.includes(a) && tie.includes(b))).toBe(overlap)
      }
    }),
    seeded,
  )
})

test('counts and memory show the extra over none, and shadow maps apart from textures', () => {
  expect(drawCallFigure(garden).bars.map(({ text }) => text)).toEqual(['1', '1', '128 (+127)'])
  expect(memoryFigure(garden).bars[2]).toMatchObject({ value: 4 * MIB, outlined: 2 * MIB, text: '6 MiB (+2 MiB)' })
})

test('the middling bar is never flattened, and cut bars keep their order beyond the whole ones', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 1e4 }), { minLength: 1, maxLength: 7 }), (unsorted) => {
      const values = [...unsorted].sort((a, b) => a - b)
      const { end, cuts } = barAxisOf(barsOf(...values))
      const drawn = values.map((value, i) => cuts[i] ?? value)
      expect(values[(values.length - 1) >> 1] / end).toBeGreaterThan(0.04)
      expect(drawn).toEqual([...drawn].sort((a, b) => a - b))
      expect(drawn.at(-1)! / end).toBeLessThan(1.0001)
    }),
    seeded,
  )
})

test('a chart with no bar still has an axis', () => {
  expect(barAxisOf(barsOf(0, 0), { value: 2, label: '' })).toEqual({ end: 1, cuts: [null, null] })
})

test('only a bar that is cut carries the mark', () => {
  const marksOf = (bars: Bar[]) =>
    (barConfig(bars, theme).options!.plugins!.annotation!.annotations as object[]).filter((mark) => 'yMin' in mark)
  expect(marksOf(barsOf(1, 3, 2))).toEqual([])
  expect(marksOf(barsOf(1, 5000, 2))).toMatchObject([{ yMin: 1.45 }, { yMin: 1.45 }])
})

test('the budget stays in view unless it would flatten every bar', () => {
  expect(barAxisOf(barsOf(0.5, 0.6), { value: 2, label: '' }).end).toBeGreaterThan(2)
  expect(barAxisOf(barsOf(0.5, 0.6), { value: 100, label: '' }).end).toBeLessThan(1)
  expect(barAxisOf(barsOf(0.5, 30, 40, 50), { value: 2, label: '' }).end).toBeLessThan(4)
})

test('the heat map judges the larger of the GPU and CPU extras, phone by phone', () => {
  const faster = roundGpu({}, { texture: around(10) })
  const cellsOf = (run: Run) =>
    heatCells(heatMapOf(run, [gpu, faster]), budget).map(({ fit, text }) => `${text} ${fit}`)
  expect(cellsOf(sprites)).toEqual(['20 over', '20 over', '2.0 tight', '0.2 fits', '0.8 fits', '0.1 fits'])
  expect(cellsOf(garden).slice(2)).toEqual(['× unsupported', '2.5 tight'])
})

test.each([
  ['ANGLE (Apple, ANGLE Metal Renderer: Apple M2, Unspecified Version)', 'ANGLE Metal Renderer: Apple M2'],
  [
    'ANGLE (NVIDIA, NVIDIA GeForce RTX 3060 (0x00002504) Direct3D11 vs_5_0 ps_5_0, D3D11)',
    'NVIDIA GeForce RTX 3060 Direct3D11 vs_5_0 ps_5_0',
  ],
  ['Mali-G52', 'Mali-G52'],
])('%s is shown as %s', (renderer, name) => {
  expect(rendererName(renderer)).toBe(name)
})

test.each([
  [5, 'the whole range of 5 samples.'],
  [6, '95% intervals.'],
])('with %d samples the ranges are %s', (count, words) => {
  const samples = { gpuMs: Array<number>(count).fill(1), cpuMs: [] }
  const bare = { ...frame('none', 1), measured: { gpuMs: around(1), cpuMs: around(1), extraGpuMs: null, samples } }
  expect(measuredTimeFigure({ ...sprites, baselines: [bare] }).notes[0]).toBe(
    `Added to 1.00 ms with no shadow. GPU timer, ${words}`,
  )
})

test('the heat map never prints a cost as nothing', () => {
  const run = compared('sprites', frame('pre-baked', 1), frame('one-pass', 1.01), frame('two-draw', 1.06))
  expect(heatCells(heatMapOf(run, [gpu]), budget).map(({ text }) => text)).toEqual(['0.0', '<0.1', '0.1'])
})
