/**
 * Times frames with no GPU timer. A frame is drawn a few times up to a fence, then many times, and its cost is the
 * slope between the two. The fence's round trip is in both and drops out, and the count grows until the clock's step is
 * a small part of the difference. Drawing and the clock arrive as arguments.
 */
import { median } from 'simple-statistics'
import type { Finding } from '../base/finding.ts'
import type { Reading } from './sampling.ts'

export interface Span {
  /** From the first call until the fence returned. */
  wallMs: number
  /** The part of it that went on making the calls. */
  issueMs: number
}

/** Draws something so many times, and waits until it is drawn. */
export type Burst = (repeats: number) => Span

export interface Bursts {
  /** The frame, each time followed by a small pass that consumes its picture. */
  whole: Burst
  /** The same calls with nothing to draw. */
  hollow: Burst
}

const MIN_SPAN_MS = 20
const STEPS_A_SPAN = 32
const MAX_REPEATS = 1024
const GROWTH = 4
const MAX_TRIES = 8
/** The consuming pass is no dearer than the cheapest frame, so it is at most half of the two. */
const MAX_CONSUMER_SHARE = 0.5
/** Where the calls alone take this share of a frame's time, the GPU may have been waiting for them. */
const CPU_BOUND_SHARE = 0.75

/** The smallest step of a clock: 1 ms or 0.1 ms on a page that is no secure context. */
export function stepOf(nowMs: () => number): number {
  const steps = Array.from({ length: 3 }, () => {
    const before = nowMs()
    let after = before
    while (after === before) after = nowMs()
    return after - before
  })
  return Math.min(...steps)
}

/** Returns a function that takes one reading of the cost of a repeat. It gives null if time would not grow with them. */
export function slopeReader(burst: Burst, stepMs: number): () => Reading | null {
  const wantedMs = Math.max(MIN_SPAN_MS, STEPS_A_SPAN * stepMs)
  const slopesMs: number[] = []
  let further = 1
  return () => {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const few = Math.ceil(further / GROWTH)
      const [short, long] = [burst(few), burst(few + further)]
      const spanMs = long.wallMs - short.wallMs
      if (spanMs >= wantedMs / 2 || (further === MAX_REPEATS && spanMs > 0)) {
        const reading = { gpuMs: spanMs / further, cpuMs: long.issueMs / (few + further) }
        slopesMs.push(reading.gpuMs)
        further = Math.min(MAX_REPEATS, Math.ceil(wantedMs / median(slopesMs)))
        return reading
      }
      // A long burst with no span was disturbed. More repeats would only make a slow frame slower.
      if (long.wallMs < GROWTH * wantedMs) further = Math.min(MAX_REPEATS, further * GROWTH)
    }
    return null
  }
}

/** Returns a function that takes one reading of a frame, without the cost of the pass that consumes it. */
export function wallReader(frames: Bursts[], consumer: Burst, stepMs: number): (frame: number) => Reading | null {
  const readConsumer = slopeReader(consumer, stepMs)
  const readers = frames.map(({ whole, hollow }) => ({
    whole: slopeReader(whole, stepMs),
    hollow: slopeReader(hollow, stepMs),
    hollowsMs: [] as number[],
  }))
  const consumed: Reading[] = []
  return (frame) => {
    while (consumed.length < 3) {
      const reading = readConsumer()
      if (!reading) return null
      consumed.push(reading)
    }
    const { whole, hollow, hollowsMs } = readers[frame]
    const gross = whole()
    if (!gross) return null
    const net = (key: 'gpuMs' | 'cpuMs'): number =>
      gross[key] - Math.min(median(consumed.map((reading) => reading[key])), gross[key] * MAX_CONSUMER_SHARE)
    // Most of a browser's cost for a call is in another process, which only the hollow frame's time shows.
    const isCpuBound = (): boolean => Math.min(...hollowsMs) >= gross.gpuMs * CPU_BOUND_SHARE
    // Noise only adds time, so one low reading settles it.
    if (hollowsMs.length < 3 && isCpuBound()) hollowsMs.push(hollow()?.gpuMs ?? Infinity)
    return { gpuMs: net('gpuMs'), cpuMs: net('cpuMs'), cpuBound: isCpuBound() }
  }
}

export function mostlyCpuBound(readings: Reading[]): boolean {
  return readings.filter(({ cpuBound }) => cpuBound).length * 2 >= readings.length
}

export function cpuBoundFinding(subject: string): Finding {
  return {
    code: 'cpu-bound',
    severity: 'info',
    subject,
    message:
      "The same calls with nothing to draw took nearly as long, so this time is the browser's issuing of draws. " +
      "The GPU's own is at most that, and an engine's cost for a draw is another.",
  }
}
