import { expect, test } from 'vitest'
import { runIn, withRecord } from '../../../core/features/report/record.ts'
import { checkOf } from '../../../core/run/check.ts'
import { parseRun } from '../../../core/run/schema.ts'
import { HOSTILE_NAME, recordedRun } from '../../support/run.ts'
import recorded from './run-v1.json'

test('a version 1 record opens with nothing lost', () => {
  expect(recordedRun()).toMatchObject(recorded)
})

test.each([
  [{ version: 2, anything: 'else' }, /version is 2, and this Shadowbench reads up to version 1/],
  [recorded.preset, /no run record/],
  [null, /no run record/],
  [{ ...recorded, results: [] }, /^results/],
  [{ ...recorded, host: { ...recorded.host, software: 'no' } }, /^host\.software is "no"/],
  [{ ...recorded, baselines: [{ ...recorded.baselines[0], technique: 'blob' }] }, /"blob" is no technique for sprites/],
  [{ ...recorded, preset: { ...recorded.preset, scene: 'moon' } }, /^preset: scene/],
])('a bad record is refused with its cause (%#)', (document, cause) => {
  expect(() => parseRun(document)).toThrow(cause)
})

test('a page gives back its record, whatever names it holds', () => {
  const run = recordedRun()
  run.findings.push({ code: 'x', severity: 'info', subject: `${HOSTILE_NAME}<!-- $& </body>`, message: '' })
  run.check = checkOf(run, { draws: 1 })
  const page = withRecord('<!doctype html><body></body>', run)
  expect(page.match(/</g)).toHaveLength(5)
  expect(runIn(page)).toEqual(run)
  expect(() => runIn(page.slice(0, 900))).toThrow('cut off')
  expect(() => runIn('<html></html>')).toThrow('holds no run record')
})
