import { median } from 'simple-statistics'
import { expect, test } from 'vitest'
import { slopeReader, clockResolutionOf, wallReader, type Burst } from '../../../core/run/wall-clock.ts'

/** A pipeline read by a 1 ms clock: the slower of its two ends sets the pace, and a fence takes 4 ms to come back. */
function scripted(gpuMs: number, cpuMs = 0.01, stallMs = (_burst: number) => 0) {
  let nowMs = 0.37
  const counts: number[] = []
  const burst: Burst = (repeats) => {
    const startMs = (nowMs += 0.618)
    nowMs += 4 + Math.min(gpuMs, cpuMs) + repeats * Math.max(gpuMs, cpuMs) + stallMs(counts.length)
    counts.push(repeats)
    const since = (ms: number) => Math.floor(ms) - Math.floor(startMs)
    return { wallMs: since(nowMs), issueMs: since(startMs + repeats * cpuMs) }
  }
  return { burst, counts }
}

const medianOf = (read: () => { gpuMs: number } | null) => median(Array.from({ length: 9 }, () => read()!.gpuMs))

test.each([0.04, 0.3, 2.5, 17, 240])('a frame of %f ms is read through a fence and a 1 ms clock', (gpuMs) => {
  expect(Math.abs(medianOf(slopeReader(scripted(gpuMs).burst, 1)) / gpuMs - 1)).toBeLessThan(0.03)
})

test('a slow frame is drawn three times a reading, even if a stall spoils one', () => {
  const { burst, counts } = scripted(300, 0.01, (index) => (index === 0 ? 900 : 0))
  expect(slopeReader(burst, 1)()!.gpuMs).toBeCloseTo(300, -1)
  expect(counts).toEqual([1, 2, 1, 2])
})

test('a stall that passes for the first reading does not hold the count down', () => {
  const { burst } = scripted(0.2, 0.01, (index) => (index === 1 ? 80 : 0))
  expect(medianOf(slopeReader(burst, 1))).toBeCloseTo(0.2, 1)
})

test('a GPU that skips the repeats gives no reading', () => {
  expect(slopeReader(() => ({ wallMs: 9, issueMs: 0 }), 1)()).toBeNull()
})

function readerOf(gpuMs: number, callsMs: number, consumerMs = 0.2) {
  const whole = scripted(gpuMs + consumerMs, callsMs)
  const empty = scripted(consumerMs, callsMs)
  const read = wallReader([{ whole: whole.burst, empty: empty.burst }], scripted(consumerMs).burst, 1)
  return () => read(0)!
}

test('the pass that consumes each picture is taken out', () => {
  expect(medianOf(readerOf(0.5, 0.05))).toBeCloseTo(0.5, 1)
})

test('a frame that is lost in that pass still has a time above zero', () => {
  expect(readerOf(0, 0.01)().gpuMs).toBeGreaterThan(0)
})

test("a time that is the calls' is flagged, and a GPU's is not", () => {
  expect(readerOf(1, 6)()).toMatchObject({ cpuBound: true, cpuMs: expect.closeTo(6, 0) })
  expect(readerOf(12, 6)()).toMatchObject({ cpuBound: false, gpuMs: expect.closeTo(12, 0) })
})

test("a clock's step is found", () => {
  let calls = 0
  expect(clockResolutionOf(() => Math.floor(calls++ / 7) * 16)).toBe(16)
})
