import type { Pass } from '../../../core/render/pass.ts'
import { stageOf, type Project, type Stage } from '../../../core/run/stage.ts'

let latest: { project: Project; seconds: number; stage: Stage; plans: Map<string, Pass[]> } | undefined

/** A change is planned once to check it and again to draw it, so the last moment is kept. */
export function stageAt(project: Project, seconds: number): Stage {
  if (latest?.project !== project || latest.seconds !== seconds) {
    latest = { project, seconds, stage: stageOf(project, seconds), plans: new Map() }
  }
  return latest.stage
}

export function planOf(project: Project, seconds: number, caseId: string): Pass[] {
  const stage = stageAt(project, seconds)
  const { plans } = latest!
  if (!plans.has(caseId)) plans.set(caseId, stage.plan(caseId))
  return plans.get(caseId)!
}
