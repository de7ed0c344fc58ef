/** Times one project in Shadowbench and in the other libraries, in one page and in interleaved rounds. */
import type { Estimate } from '../../core/base/statistics.ts'
import { failureOf, type Task } from '../../core/features/api/messages.ts'
import { setParams } from '../../core/preset/params.ts'
import { plannerOf } from '../../core/run/frame-planner.ts'
import { collectSamples, measuredFrom, type Reading } from '../../core/run/sampling.ts'
import type { Host } from '../../core/scene/result.ts'
import type { Scene } from '../../core/scenes/scene.ts'
import { fetchProject, get, post } from '../../renderer/api.ts'
import { Executor } from '../../renderer/gl/executor.ts'
import { opaquePng } from '../../renderer/png.ts'
import { ours, type Contender } from './contender.ts'
import { pixiContenders } from './pixi.ts'
import { captureTimes } from './spector.ts'
import { threeContender } from './three.ts'

export interface PeerTimes {
  host: Host
  /** Each frame's time, and what it adds to its own renderer's frame with no shadow. */
  frames: Record<string, { gpuMs: Estimate; extraGpuMs: Estimate }>
  capture?: { ours: number; spector: number }
}

/** A garden of about 2,000 draws with few GL calls for each, since Spector captures 10,000 calls at most. */
const ABOUT_2000_DRAWS = { tiles: 286, draws: 'per-plant' }
const RULES = { warmUpMs: 300, minRounds: 9, settledRounds: 21, timeLimitMs: 3000 }

async function peersOf(scene: Scene): Promise<Record<string, Contender>> {
  if (scene.kind === 'sprites') return pixiContenders(scene)
  return { 'three-none': threeContender(scene, false), 'three-shadows': threeContender(scene, true) }
}

async function timeAll(contenders: Record<string, Contender>): Promise<PeerTimes['frames']> {
  const names = Object.keys(contenders)
  const { readings } = await collectSamples({
    frames: names.length,
    rules: RULES,
    async time(order) {
      const batch: Reading[] = []
      for (const index of order) {
        const gpuMs = await contenders[names[index]].gpuMs()
        if (gpuMs === null) return null
        batch.push({ gpuMs, cpuMs: 0 })
      }
      return batch
    },
    nowMs: () => performance.now(),
    onProgress() {},
  })
  if (!readings) throw new Error('the GPU timer gave no usable readings')
  return Object.fromEntries(
    names.map((name, i) => {
      const bare = names.indexOf(`${/^(pixi|three)-/.exec(name)?.[0] ?? ''}none`)
      const { gpuMs, extraGpuMs } = measuredFrom(readings[i], readings[bare])
      return [name, { gpuMs, extraGpuMs: extraGpuMs! }]
    }),
  )
}

async function main(): Promise<void> {
  const task = await get<Extract<Task, { kind: 'compare' }>>('job')
  const project = await fetchProject(task.project)
  const executor = new Executor(document.createElement('canvas'))
  const planner = plannerOf(project)

  const contenders = {
    ...Object.fromEntries(project.preset.techniques.map((id) => [id, ours(executor, planner.plan(id))])),
    ...(await peersOf(planner.scene())),
  }
  const times: PeerTimes = { host: executor.host, frames: await timeAll(contenders) }
  for (const [name, contender] of Object.entries(contenders))
    await post(`job/pictures/${name}`, await opaquePng(contender.picture()))
  if (project.preset.scene === 'garden') {
    const crowded = plannerOf({ ...project, preset: setParams(project.preset, ABOUT_2000_DRAWS) })
    times.capture = await captureTimes(executor, crowded.plan('none'))
  }
  await post('job/result', times)
}

main().catch((error: unknown) => post('job/failure', failureOf(error)))
