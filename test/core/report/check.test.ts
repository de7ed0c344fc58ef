import { expect, test } from 'vitest'
import { extraMs, type Supported } from '../../../core/run/budget.ts'
import { checkOf } from '../../../core/run/check.ts'
import type { Check } from '../../../core/run/run.ts'
import { recordedRun } from '../../support/run.ts'

const failed = (limits: Check['limits'], run = recordedRun()) =>
  checkOf(run, limits)!.failures.map(({ result, limit, gpus }) => [result, limit, ...gpus].join(' '))

test('with no limit there is no check', () => {
  expect(checkOf(recordedRun(), { ms: undefined })).toBeUndefined()
})

test('time is held at the high end of its range, on every chosen phone', () => {
  const run = recordedRun()
  const slowest = extraMs(run.results[1].predictions[1] as Supported)
  expect(slowest.value).toBeLessThan(slowest.high * 0.99)
  expect(failed({ ms: slowest.high })).toEqual([])
  expect(failed({ ms: slowest.high * 0.99 })).toEqual(['two-draw ms mali400mp4'])
  run.preset.budget.restMs = 17
  expect(failed({ ms: 100 }, run)).toHaveLength(2)
})

test("draw calls are the whole frame's, and memory is what is added", () => {
  expect(failed({ draws: 16 })).toEqual([])
  expect(failed({ draws: 15 })).toEqual(['two-draw draws'])
  const run = recordedRun()
  run.results[2].estimated = {
    textureBytes: run.baselines[0].estimated.textureBytes + 2 ** 20,
    shadowMapBytes: 2 ** 20,
  }
  expect(failed({ mib: 2 }, run)).toEqual([])
  expect(failed({ mib: 1.99 }, run)).toEqual(['one-pass mib'])
  expect(failed({ mib: 0 })).toEqual(['two-draw mib', 'one-pass mib'])
})

test('a phone that cannot draw a technique fails any check', () => {
  const run = recordedRun()
  run.results[2].predictions[1] = { gpu: 'mali400mp4', supported: false, reason: 'No.' }
  expect(failed({ draws: 1000 }, run)).toEqual(['one-pass support mali400mp4'])
})
