import { expect, test } from 'vitest'
import type { Finding } from '../../core/base/finding.ts'
import type { BatchWork } from '../../core/frame/work.ts'
import { defaultPreset } from '../../core/preset/preset.ts'
import type { Run } from '../../core/run/run.ts'
import { verdictOf } from '../../core/run/verdict.ts'
import type { Result } from '../../core/scene/result.ts'
import { around, batchOf, fetchOf, passOf, roundGpu, shadowMap, workOf } from './cost/work.ts'

const gpu = roundGpu({ depthTextures: false }, { texture: around(1, 1.5) })

/** On `gpu`, so many milliseconds of sampling, give or take a factor of 1.5. */
const sampling = (ms: number) => ({ fragments: 1, fetches: [fetchOf(ms * 1e6)] })

function resultOf(id: string, batch: Partial<BatchWork>): Result {
  const pass = passOf([batchOf(batch)])
  const counted = { ...pass, coverage: 1, overdraw: 1 }
  return {
    id,
    technique: id,
    baselineId: 'none',
    measured: null,
    looks: null,
    shadowMaps: [],
    ...workOf(pass),
    counted,
    estimated: { shadowMapBytes: 0, textureBytes: 0 },
    predictions: [],
  }
}

function runOf(batches: Record<string, Partial<BatchWork>>, findings: Finding[] = []): Run {
  const results = Object.entries({ none: sampling(1), ...batches }).map(([id, batch]) => resultOf(id, batch))
  const host = { renderer: 'test', software: true, clock: 'wall' as const }
  return { version: 1, preset: defaultPreset('sprites'), host, findings, results, baselines: [results[0]] }
}

const warn = (subject: string): Finding => ({
  code: 'test',
  severity: 'warning',
  subject,
  message: 'Its shadow glows.',
})
const sketch = { 'two-draw': sampling(19), 'one-pass': sampling(1.8) }

test.each([
  ['loses', 2.2, 'one-pass'],
  ['costs the same', 1.8, 'one-pass'],
  ['ties', 1.6, 'one-pass'],
  ['clearly wins', 1.2, 'one-pass-tight'],
])('where one-pass-tight %s, the pick is right', (_, ms, best) => {
  const verdict = verdictOf(runOf({ 'one-pass-tight': sampling(ms), 'one-pass': sampling(1.8) }), gpu)
  expect(verdict.best).toBe(best)
  expect(verdict.details.join().includes('not clearly cheaper')).toBe(best === 'one-pass')
})

test('one-pass-tight is not picked on a tie even where it alone might fit', () => {
  const run = runOf({ 'one-pass-tight': sampling(3.5), 'one-pass': sampling(4.3) })
  expect(verdictOf(run, gpu)).toMatchObject({ best: null, rows: [{}, { fit: 'tight' }, { fit: 'over' }] })
})

test('names the winner, then why the others lose, and says that it is an estimate', () => {
  expect(verdictOf(runOf(sketch), gpu)).toMatchObject({
    best: 'one-pass',
    headline: 'One-pass fits: +0.8 ms (0.5 to 1.2), 1 draw.',
    details: [
      'Two-draw is 9× over budget, held back by texture sampling.',
      'These are estimates for Round (Test phone) at 1920×1080, not measurements of a phone.',
    ],
    rows: [
      { id: 'none', fit: 'baseline' },
      { id: 'two-draw', fit: 'over' },
      { id: 'one-pass', fit: 'fits' },
    ],
  })
})

test.each([
  [1.21, 'fits', 'one-pass', /^One-pass fits/],
  [1.19, 'tight', 'one-pass', /^One-pass is tight/],
  [0.6, 'tight', 'one-pass', /^One-pass is probably over budget/],
  [0.5, 'over', null, /^Nothing fits in 0.5 ms. One-pass comes nearest: \+0.8 ms/],
])('with %d ms to spend, 0.5 to 1.2 ms is %s', (ms, fit, best, headline) => {
  const verdict = verdictOf(runOf(sketch), gpu, { fps: 60, ms, restMs: null })
  expect(verdict).toMatchObject({ best, headline: expect.stringMatching(headline) })
  expect(verdict.rows[2].fit).toBe(fit)
})

test('draw calls alone can break the budget', () => {
  const verdict = verdictOf(runOf({ ...sketch, 'multi-pass': { ...sampling(1.1), drawCalls: 1001 } }), gpu)
  expect(verdict.best).toBe('one-pass')
  expect(verdict.details).toContain('Multi-pass is 10× over budget, held back by draw calls.')
})

test('overlapping ranges are a tie', () => {
  const { details } = verdictOf(runOf({ ...sketch, 'two-draw': sampling(2) }), gpu)
  expect(details).toContain('One-pass and Two-draw are a tie: their ranges overlap.')
})

test('a wrong picture is never recommended, and the verdict says why', () => {
  const batches = { ...sketch, 'two-draw': sampling(1.1) }
  const verdict = verdictOf(runOf(batches, [warn('two-draw')]), gpu)
  expect(verdict.best).toBe('one-pass')
  expect(verdict.details).toContain('Two-draw would win on cost, but is not recommended. Its shadow glows.')
  expect(verdictOf(runOf(batches, [{ ...warn('two-draw'), severity: 'info' }, warn('atlas.png')]), gpu).best).toBe(
    'two-draw',
  )
  expect(verdictOf(runOf(sketch, [warn('one-pass')]), gpu)).toMatchObject({
    best: null,
    headline: expect.stringMatching(/^Nothing that looks right fits/),
  })
  expect(verdictOf(runOf(sketch, [warn('one-pass'), warn('two-draw')]), gpu)).toMatchObject({
    best: null,
    headline: expect.stringMatching(/^Nothing to recommend/),
  })
})

test('beside a baked winner stands the best that can follow a light', () => {
  const { best, details } = verdictOf(runOf({ ...sketch, 'pre-baked': sampling(1.1) }), gpu)
  expect(best).toBe('pre-baked')
  expect(details[0]).toBe(
    'Pre-baked cannot follow a moving light. The best that can is One-pass, which fits: +0.8 ms (0.5 to 1.2), 1 draw.',
  )
})

test('says when the frame rate is missed, with or without the shadow', () => {
  const firstDetail = (noneMs: number) =>
    verdictOf(runOf({ none: sampling(noneMs), 'one-pass': sampling(noneMs + 1) }), gpu).details[0]
  expect(firstDetail(30)).toBe(
    'Even with no shadow, this scene misses 60 fps on this phone: 30 ms (20 to 45) a frame, held back by texture sampling.',
  )
  expect(firstDetail(16)).toMatch(/^With One-pass, this scene probably misses 60 fps/)
  expect(firstDetail(10)).not.toMatch(/fps/)
})

test('gives the reason where the phone cannot draw a technique', () => {
  const verdict = verdictOf(runOf({ 'one-pass': { fetches: [fetchOf(1, { storage: shadowMap })] } }), gpu)
  expect(verdict).toMatchObject({ best: null, headline: 'Round (Test phone) cannot draw these shadows.' })
  expect(verdict.rows[1].fit).toBe('unsupported')
  expect(verdict.details[0]).toBe('One-pass: not on this phone. Round has no depth textures, which a shadow map needs.')
})

test('none alone recommends nothing', () => {
  expect(verdictOf(runOf({}), gpu)).toMatchObject({ best: null, headline: 'No shadow technique was compared.' })
})

test('says so where its time is the CPU’s, and so differs from the GPU chart', () => {
  const run = runOf({ 'one-pass': sampling(1.8), 'two-draw': { ...sampling(1.1), drawCalls: 100_000 } })
  expect(verdictOf(run, gpu).details).toContain(
    "For Two-draw, the time given is the larger of the GPU's and the CPU's.",
  )
})
