/** Decides which frames to time, in what order and for how long. The clocks arrive as arguments. */
import { summarize } from '../base/statistics.ts'
import type { Measured } from '../scene/result.ts'

export interface Reading {
  gpuMs: number
  cpuMs: number
  /** Set by the wall clock when `gpuMs` is really the time that the browser takes to submit the frame. */
  cpuBound?: boolean
}

export interface SamplingRules {
  /** Frames are drawn and thrown away for this long first, while the GPU's clock rises. */
  warmUpMs: number
  /** This many rounds are taken even past the time limit. */
  minRounds: number
  /** Sampling may stop early on a narrow confidence interval only after this many rounds. */
  settledRounds: number
  timeLimitMs: number
}

export const HARDWARE_RULES: SamplingRules = { warmUpMs: 100, minRounds: 6, settledRounds: 15, timeLimitMs: 800 }
/** A frame can take seconds, and counting has already drawn each once. */
export const SOFTWARE_RULES: SamplingRules = { warmUpMs: 0, minRounds: 3, settledRounds: 9, timeLimitMs: 3000 }

/** Sampling has converged when half of each confidence interval is within this share of its median. */
export const MAX_RELATIVE_HALF_WIDTH = 0.0025
/** Rounds are sent together for about this long, so that the GPU never idles between them. */
const BATCH_MS = 60
const MAX_ROUNDS_PER_BATCH = 32
const MAX_DROPS_IN_A_ROW = 8

export interface FrameTimer {
  frames: number
  rules: SamplingRules
  /** Times these frames in this order. Null if the GPU's clock was disturbed. */
  time(order: number[]): Promise<Reading[] | null>
  nowMs(): number
  onProgress(fraction: number): void
}

export interface Samples {
  /** For each frame, one reading a round. Null if the clock never gave enough. */
  readings: Reading[][] | null
  droppedRounds: number
}

export function relativeHalfWidth(samples: number[]): number {
  const { value, low, high } = summarize(samples)
  return (high - low) / 2 / value
}

/**
 * A round times every frame once. Each round starts with a different frame, so that drift affects all of them equally.
 */
export async function collectSamples(sampler: FrameTimer): Promise<Samples> {
  const { frames, rules } = sampler
  const readings = Array.from({ length: frames }, (): Reading[] => [])
  const warmAtMs = sampler.nowMs() + rules.warmUpMs
  let [roundsSent, roundsPerBatch, droppedRounds, dropsInARow] = [0, 1, 0, 0]
  let startMs: number | null = null
  while (dropsInARow < MAX_DROPS_IN_A_ROW) {
    const beforeMs = sampler.nowMs()
    if (beforeMs >= warmAtMs) startMs ??= beforeMs
    const rounds = roundsPerBatch
    const order = Array.from({ length: rounds * frames }, (_, i) => (roundsSent + Math.floor(i / frames) + i) % frames)
    const batch = await sampler.time(order)
    const afterMs = sampler.nowMs()
    roundsSent += rounds
    roundsPerBatch = Math.max(1, Math.min(MAX_ROUNDS_PER_BATCH, Math.floor((BATCH_MS * rounds) / (afterMs - beforeMs))))
    if (startMs === null) continue
    // Some drivers offer a timer that only ever reads zero.
    if (!batch?.every(({ gpuMs }) => gpuMs > 0)) {
      droppedRounds += rounds
      dropsInARow++
      continue
    }
    dropsInARow = 0
    batch.forEach((reading, i) => readings[order[i]].push(reading))
    const kept = readings[0].length
    const spent = (afterMs - startMs) / rules.timeLimitMs
    const narrow = readings.every(
      (some) => relativeHalfWidth(some.map(({ gpuMs }) => gpuMs)) <= MAX_RELATIVE_HALF_WIDTH,
    )
    if (kept >= rules.minRounds && (spent >= 1 || (narrow && kept >= rules.settledRounds))) break
    sampler.onProgress(Math.min(kept / rules.minRounds, spent))
  }
  return { readings: readings[0].length >= rules.minRounds ? readings : null, droppedRounds }
}

/** `baseline` is `none`'s readings from the same rounds, or null for `none` itself. */
export function measuredFrom(readings: Reading[], baseline: Reading[] | null): Measured {
  const samples = { gpuMs: readings.map(({ gpuMs }) => gpuMs), cpuMs: readings.map(({ cpuMs }) => cpuMs) }
  return {
    gpuMs: summarize(samples.gpuMs),
    cpuMs: summarize(samples.cpuMs),
    extraGpuMs: baseline && summarize(samples.gpuMs.map((gpuMs, round) => gpuMs - baseline[round].gpuMs)),
    samples,
  }
}
