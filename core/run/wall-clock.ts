/**
 * Times frames without a GPU timer. A frame is drawn a few times up to a fence, then many times, and its cost is the
 * slope between the two. The fence's round trip is in both and cancels, and the count grows until the clock's
 * resolution is a small part of the difference. Drawing and the clock are passed in.
 */
import { median } from 'simple-statistics'
import type { Finding } from '../base/finding.ts'
import type { Reading } from './sampling.ts'

export interface BurstTime {
  /** From the first call until the fence returned. */
  wallMs: number
  /** The part of that time that was spent submitting the calls. */
  issueMs: number
}

/** Draws something `repeats` times, and waits for the GPU to finish. */
export type Burst = (repeats: number) => BurstTime

export interface Bursts {
  /** The frame, each repeat followed by a small pass that samples its picture so that the GPU cannot skip it. */
  whole: Burst
  /** The same calls with nothing to draw. */
  empty: Burst
}

const MIN_SPAN_MS = 20
const MIN_TICKS_PER_SPAN = 32
const MAX_REPEATS = 1024
const GROWTH = 4
const MAX_TRIES = 8
/** The consuming pass costs no more than the cheapest frame, so it is at most half of their total. */
const MAX_CONSUMER_SHARE = 0.5
/** Where the calls alone take this share of a frame's time, the GPU may have been waiting for them. */
const CPU_BOUND_SHARE = 0.75

/** Measures a clock's resolution, which is 1 ms or 0.1 ms on a page that is not a secure context. */
export function clockResolutionOf(nowMs: () => number): number {
  const steps = Array.from({ length: 3 }, () => {
    const before = nowMs()
    let after = before
    while (after === before) after = nowMs()
    return after - before
  })
  return Math.min(...steps)
}

/**
 * Returns a function that takes one reading of the cost of a repeat. It gives null if time would not grow with them.
 */
export function slopeReader(burst: Burst, stepMs: number): () => Reading | null {
  const wantedMs = Math.max(MIN_SPAN_MS, MIN_TICKS_PER_SPAN * stepMs)
  const slopesMs: number[] = []
  let extraRepeats = 1
  return () => {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const few = Math.ceil(extraRepeats / GROWTH)
      const [short, long] = [burst(few), burst(few + extraRepeats)]
      const spanMs = long.wallMs - short.wallMs
      if (spanMs >= wantedMs / 2 || (extraRepeats === MAX_REPEATS && spanMs > 0)) {
        const reading = { gpuMs: spanMs / extraRepeats, cpuMs: long.issueMs / (few + extraRepeats) }
        slopesMs.push(reading.gpuMs)
        extraRepeats = Math.min(MAX_REPEATS, Math.ceil(wantedMs / median(slopesMs)))
        return reading
      }
      // A long burst that took barely longer than the short one was disturbed. More repeats would only waste time.
      if (long.wallMs < GROWTH * wantedMs) extraRepeats = Math.min(MAX_REPEATS, extraRepeats * GROWTH)
    }
    return null
  }
}

/** Returns a function that takes one reading of a frame, without the cost of the pass that consumes it. */
export function wallReader(frames: Bursts[], consumer: Burst, stepMs: number): (frame: number) => Reading | null {
  const readConsumer = slopeReader(consumer, stepMs)
  const readers = frames.map(({ whole, empty }) => ({
    whole: slopeReader(whole, stepMs),
    empty: slopeReader(empty, stepMs),
    hollowsMs: [] as number[],
  }))
  const consumed: Reading[] = []
  return (frame) => {
    while (consumed.length < 3) {
      const reading = readConsumer()
      if (!reading) return null
      consumed.push(reading)
    }
    const { whole, empty, hollowsMs } = readers[frame]
    const gross = whole()
    if (!gross) return null
    const net = (key: 'gpuMs' | 'cpuMs'): number =>
      gross[key] - Math.min(median(consumed.map((reading) => reading[key])), gross[key] * MAX_CONSUMER_SHARE)
    // Most of a browser's cost for a call is in its GPU process, and shows only in the time of the frame with nothing
    // to draw.
    const isCpuBound = (): boolean => Math.min(...hollowsMs) >= gross.gpuMs * CPU_BOUND_SHARE
    // Noise only adds time, so one low reading settles it.
    if (hollowsMs.length < 3 && isCpuBound()) hollowsMs.push(empty()?.gpuMs ?? Infinity)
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
