import type { Pass } from '../../../core/frame/pass.ts'
import { plannerOf, type Project, type FramePlanner } from '../../../core/run/frame-planner.ts'

let latest: { project: Project; seconds: number; planner: FramePlanner; plans: Map<string, Pass[]> } | undefined

/** Caches the latest planner, since a change is planned once to check it and again to draw it. */
export function plannerAt(project: Project, seconds: number): FramePlanner {
  if (latest?.project !== project || latest.seconds !== seconds) {
    latest = { project, seconds, planner: plannerOf(project, seconds), plans: new Map() }
  }
  return latest.planner
}

/** Prepares a case until the deadline `untilMs`, and returns whether it has finished. If not, call it again. */
export function prepareUntil(project: Project, seconds: number, caseId: string, untilMs: number): boolean {
  for (const _ of plannerAt(project, seconds).prepare(caseId)) if (performance.now() > untilMs) return false
  return true
}

export function planOf(project: Project, seconds: number, caseId: string): Pass[] {
  const planner = plannerAt(project, seconds)
  const { plans } = latest!
  if (!plans.has(caseId)) plans.set(caseId, planner.plan(caseId))
  return plans.get(caseId)!
}
