import { expect, test, vi } from 'vitest'
import { passLoad } from '../../core/cost/load.ts'
import { builtInProfiles, findProfile } from '../../core/cost/profiles.ts'
import { frameMs, pricesOf } from '../../core/cost/time.ts'
import { benchmarksOf } from '../../core/features/calibrate/benchmarks.ts'
import { phoneResult } from '../../core/features/phone/result.ts'
import type { PassWork } from '../../core/frame/work.ts'
import { setParams } from '../../core/preset/params.ts'
import { defaultPreset } from '../../core/preset/preset.ts'
import { plannerOf } from '../../core/run/frame-planner.ts'
import { countWork } from '../../renderer/measure/count.ts'
import { repeatsOf } from '../../renderer/measure/repeats.ts'
import { runJob } from '../../renderer/run-job.ts'
import { executor } from '../support/gl.ts'
import { reportOf, timingOf } from '../support/phone.ts'
import { projectOf, tightAtlas } from '../support/sprites.ts'

test('each repeat is read by a chain that the fence ends, and is submitted alone', () => {
  const preset = setParams(defaultPreset('garden'), { tiles: 1, screen: [64, 64], background: '#00ff00' })
  const frame = plannerOf({ preset, art: null, findings: [] }).plan('real-time')
  const { frames, passes } = repeatsOf(executor, [frame])
  const release = executor.hold(passes)
  const [draw, fence, flush] = [vi.spyOn(executor, 'draw'), vi.spyOn(executor, 'fence'), vi.spyOn(executor.gl, 'flush')]
  frames[0].whole(3)
  const repeats = draw.mock.calls.map(([each]) => each)
  const [first, second, third] = repeats.map((each) => each.at(-1)!)
  const picture = frame.at(-1)!.target
  expect([second, third].map(({ draws }) => draws.map(({ material }) => material.uniforms))).toEqual([
    [{ picture, earlier: first.target }],
    [{ picture, earlier: second.target }],
  ])
  expect(fence).toHaveBeenLastCalledWith(third.target)
  expect(flush).toHaveBeenCalledTimes(3)
  expect(repeats[0].at(-2)!.clear).not.toEqual(repeats[1].at(-2)!.clear)
  // Opaque pictures add a half, a quarter and an eighth.
  expect(executor.readImage(third.target).data[3]).toBeCloseTo(255 * 0.875, -0.5)

  const calls = vi.spyOn(executor.gl, 'drawElements')
  frames[0].empty(1)
  executor.assertNoError()
  expect(calls.mock.calls.length).toBeGreaterThan(frame.flatMap(({ draws }) => draws).length)
  expect(new Set(calls.mock.calls.map(([, count]) => count))).toEqual(new Set([3]))
  vi.restoreAllMocks()
  release()
})

test("a scripted phone's times and this computer's counts give its profile", async () => {
  const truth = findProfile('mali-g52mc2', builtInProfiles)
  const timeOf = (passes: PassWork[]) =>
    frameMs(
      passes.map((pass) => passLoad(pass, truth)),
      pricesOf(truth),
    )
  const counted = new Map(benchmarksOf(64).map(({ name, passes }) => [name, countWork(executor, passes)]))
  const { preset, ...rest } = projectOf(tightAtlas(), { count: 20 })
  const project = { ...rest, preset: { ...preset, techniques: ['two-draw', 'multi-pass', 'one-pass'] } }
  const run = await runJob(executor, { project, timing: false }, new AbortController().signal, () => {})
  // The browser's own times are far off, and must not reach the fit.
  const benchmarks = [...counted].map(([id, passes]) =>
    passes[0].drawCalls > 100 ? timingOf(id, 900, true) : timingOf(id, timeOf(passes)),
  )
  const cases = [timingOf('none', 1), timingOf('two-draw', 4), timingOf('multi-pass', 9, true)]
  const report = reportOf(benchmarks, [...cases, { id: 'one-pass', reason: 'it lacks something' }])
  report.reference.end = [25, 25.2, 24.9]

  const result = phoneResult(run, report, counted, 2027)
  expect(result.profile).toMatchObject({ id: 'measured-my-phone-mali-g52-mc2', sustained: { value: 0.4 } })
  expect(result.profile.rates.texture.value / truth.rates.texture.value).toBeCloseTo(1, 0.5)
  expect(result.profile.fine.gpuMicroseconds.draw).toBeLessThan(100)
  expect(result.cases).toMatchObject([
    { id: 'two-draw', measured: { gpuMs: { value: 4 }, extraGpuMs: { value: 3 } }, prediction: { supported: true } },
    { id: 'multi-pass', cpuBound: true },
    { id: 'one-pass', measured: null, reason: 'it lacks something' },
  ])
  expect(result.findings.map(({ code, subject }) => `${subject} ${code}`)).toEqual([
    'phone wall-clock',
    'phone benchmarks-cpu-bound',
    'phone throttled',
    'multi-pass cpu-bound',
    'one-pass not-timed-on-phone',
  ])
  const undrawn = benchmarks.map(({ id }) => ({ id, reason: 'no 32-bit indices' }))
  expect(() => phoneResult(run, { ...report, benchmarks: undrawn }, counted, 2027)).toThrow(/too few.*32-bit/)
})
