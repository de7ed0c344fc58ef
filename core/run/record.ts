/** Puts what was counted and timed together as a run record. */
import { predict } from '../cost/predict.ts'
import { profilesOf } from '../cost/profiles.ts'
import type { Finding } from '../finding.ts'
import type { Preset } from '../preset/preset.ts'
import { memoryOf } from '../render/memory.ts'
import { sumCounts } from '../render/work.ts'
import type { Host, Result, Run } from './run.ts'
import { measuredFrom, relativeHalfWidth, type Samples } from './sampling.ts'
import { SAMPLES_FOR_INTERVAL } from './statistics.ts'

export type Counted = Pick<Result, 'technique' | 'passes' | 'storages'>

/** Wider than this, a measurement cannot rank close techniques. */
const NOISY = 0.05

/** `counted` starts with `none`, whether or not the preset asks for it. */
export function countedRun(preset: Preset, host: Host, findings: Finding[], counted: Counted[]): Run {
  const profiles = profilesOf(preset)
  const all = counted.map((work): Result => {
    const { technique, passes, storages } = work
    const { target, fragments, coveredPixels } = passes[passes.length - 1]
    return {
      id: technique,
      technique,
      measured: null,
      passes,
      counted: {
        ...sumCounts(passes),
        coverage: coveredPixels / (target.width * target.height),
        overdraw: coveredPixels > 0 ? fragments / coveredPixels : 0,
      },
      storages,
      estimated: memoryOf(storages),
      predictions: profiles.map((profile) => predict(work, counted[0], profile)),
    }
  })
  return {
    version: 1,
    preset: { ...preset, profiles },
    host,
    findings,
    results: preset.techniques.map((id) => all.find((result) => result.id === id)!),
    baseline: all[0],
  }
}

function timingFindings({ renderer, software, clock }: Host, { readings, droppedRounds }: Samples): Finding[] {
  const rounds = readings?.[0].length ?? 0
  const spread = Math.max(0, ...(readings ?? []).map((some) => relativeHalfWidth(some.map(({ gpuMs }) => gpuMs))))
  const few = rounds > 0 && rounds < SAMPLES_FOR_INTERVAL
  const notes: [boolean, string, Finding['severity'], string][] = [
    [
      software,
      'software-renderer',
      'warning',
      `${renderer} draws in software. Pictures, counts and phone estimates hold; the times measured here say nothing of a GPU.`,
    ],
    [
      clock === 'wall',
      'wall-clock',
      'info',
      'There is no usable GPU timer, so GPU time is wall time up to a fence, which includes the time to issue the frame.',
    ],
    [
      few,
      'few-samples',
      'warning',
      `Only ${rounds} samples were taken of each, so an interval is their whole range and less than 95% sure.`,
    ],
    [
      !few && spread > NOISY,
      'noisy-timing',
      'warning',
      `Times varied by up to ±${Math.round(spread * 100)}%. Something else may be using the GPU.`,
    ],
    [
      droppedRounds > 0,
      'samples-dropped',
      'info',
      `${droppedRounds} rounds were dropped because the GPU's timer was disturbed.`,
    ],
    [!readings, 'not-timed', 'warning', 'No clock gave usable readings, so nothing was timed.'],
  ]
  return notes
    .filter(([applies]) => applies)
    .map(([, code, severity, message]) => ({ code, severity, subject: 'timing', message }))
}

/** `techniques` names the frames that were sampled, starting with `none`. */
export function timedRun(run: Run, clock: Host['clock'], techniques: string[], samples: Samples): Run {
  const { readings } = samples
  const host = { ...run.host, clock }
  const timed = (result: Result): Result => {
    const index = techniques.indexOf(result.technique)
    return { ...result, measured: readings && measuredFrom(readings[index], index === 0 ? null : readings[0]) }
  }
  return {
    ...run,
    host,
    findings: [...run.findings, ...timingFindings(host, samples)],
    results: run.results.map(timed),
    baseline: timed(run.baseline),
  }
}
