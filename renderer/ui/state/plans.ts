import type { Pass } from '../../../core/frame/pass.ts'
import { stageOf, type Project, type Stage } from '../../../core/run/frame-planner.ts'

let latest: { project: Project; seconds: number; stage: Stage; plans: Map<string, Pass[]> } | undefined

/** A change is planned once to check it and again to draw it, so the last moment is kept. */
export function stageAt(project: Project, seconds: number): Stage {
  if (latest?.project !== project || latest.seconds !== seconds) {
    latest = { project, seconds, stage: stageOf(project, seconds), plans: new Map() }
  }
  return latest.stage
}

/** Returns whether the case is now quick to plan. If not, call it again. */
export function prepareUntil(project: Project, seconds: number, caseId: string, untilMs: number): boolean {
  for (const _ of stageAt(project, seconds).prepare(caseId)) if (performance.now() > untilMs) return false
  return true
}

export function planOf(project: Project, seconds: number, caseId: string): Pass[] {
  const stage = stageAt(project, seconds)
  const { plans } = latest!
  if (!plans.has(caseId)) plans.set(caseId, stage.plan(caseId))
  return plans.get(caseId)!
}
