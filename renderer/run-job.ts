/** One comparison: plan, count, predict, then time. The window and the command line both run this. */
import type { Progress } from '../core/api/messages.ts'
import { HostError } from '../core/errors.ts'
import { storagesOf } from '../core/render/memory.ts'
import { pictureOf, type Pass } from '../core/render/pass.ts'
import { casesOf, drawnCases } from '../core/run/cases.ts'
import { countedRun, timedRun, type Counted } from '../core/run/record.ts'
import type { Host, Run } from '../core/run/run.ts'
import { collectSamples, HARDWARE_RULES, SOFTWARE_RULES, type Samples } from '../core/run/sampling.ts'
import { stageOf, type Project } from '../core/run/stage.ts'
import type { Image } from '../core/scene/image.ts'
import { ContextLost } from './gl/context.ts'
import type { Executor } from './gl/executor.ts'
import { clocks } from './measure/clocks.ts'
import { countWork } from './measure/count.ts'

export interface Job {
  project: Project
  timing: boolean
  onPicture?: (caseId: string, picture: Image) => void
}

/** From the start of timing, `run` has the counts and predictions. */
export type OnProgress = (progress: Progress & { run?: Run }) => void

const MOST_ATTEMPTS = 3
const RESTORE_LIMIT_MS = 15_000

async function attempt(executor: Executor, job: Job, signal: AbortSignal, onProgress: OnProgress): Promise<Run> {
  const { preset } = job.project
  const stage = stageOf(job.project)
  const [asked, drawn] = [casesOf(preset), drawnCases(preset)]
  const frames: Pass[][] = drawn.map(({ id }) => stage.plan(id))
  const release = executor.hold(frames.flat())
  const startedOn = executor.contextId
  const checkpoint = (): void => {
    signal.throwIfAborted()
    if (executor.lost || executor.contextId !== startedOn) throw new ContextLost()
  }
  try {
    const counted = new Map<string, Counted>()
    for (const [i, { id }] of drawn.entries()) {
      onProgress({ stage: 'counting', fraction: i / drawn.length })
      await executor.idle()
      checkpoint()
      const passes = countWork(executor, frames[i])
      counted.set(id, { passes, storages: storagesOf(frames[i]), shadowMaps: stage.shadowMaps(id) })
      for (const shown of asked.filter(({ drawnAs }) => drawnAs === id)) {
        job.onPicture?.(shown.id, executor.readImage(pictureOf(frames[i])))
      }
    }
    const findings = [...job.project.findings, ...stage.review(asked.map(({ id }) => id))]
    const run = countedRun(preset, executor.host, findings, counted)
    if (!job.timing) return run

    const sample = (clock: Host['clock']): Promise<Samples> => {
      const time = clocks[clock](executor, frames)
      onProgress({ stage: 'timing', fraction: 0, run })
      return collectSamples({
        frames: frames.length,
        rules: executor.host.software ? SOFTWARE_RULES : HARDWARE_RULES,
        async time(order) {
          checkpoint()
          const readings = await time(order)
          checkpoint()
          return readings
        },
        nowMs: () => performance.now(),
        onProgress: (fraction) => onProgress({ stage: 'timing', fraction, run }),
      })
    }
    const { clock } = executor.host
    const samples = await sample(clock)
    if (samples.readings || clock === 'wall') return timedRun(run, clock, samples)
    return timedRun(run, 'wall', await sample('wall'))
  } finally {
    release()
  }
}

function restored(executor: Executor): Promise<void> {
  return new Promise((resolve, reject) => {
    if (!executor.lost) return resolve()
    const timeout = setTimeout(() => {
      stop()
      reject(new HostError('the GL context was lost and did not come back'))
    }, RESTORE_LIMIT_MS)
    const stop = executor.onRestored(() => {
      stop()
      clearTimeout(timeout)
      resolve()
    })
  })
}

/** If the GL context is lost, all that was measured is thrown away and the job starts again. */
export async function runJob(executor: Executor, job: Job, signal: AbortSignal, onProgress: OnProgress): Promise<Run> {
  for (let attempts = 1; ; attempts++) {
    await restored(executor)
    try {
      return await attempt(executor, job, signal, onProgress)
    } catch (error) {
      signal.throwIfAborted()
      // A call that is under way when the context goes can fail in any way.
      if (!(error instanceof ContextLost) && !executor.lost) throw error
      if (attempts === MOST_ATTEMPTS)
        throw new HostError(`the GL context was lost ${attempts} times; try a lighter scene`)
    }
  }
}
