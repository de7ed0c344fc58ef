import type { Pass } from '../../../core/render/pass.ts'
import { stageOf, type Project, type Stage } from '../../../core/run/stage.ts'

let latest: { project: Project; seconds: number; stage: Stage; plans: Map<string, Pass[]> } | undefined

/** A technique's frame. A change is planned once to check it and again to draw it, so the last moment is kept. */
export function planOf(project: Project, seconds: number, technique: string): Pass[] {
  if (latest?.project !== project || latest.seconds !== seconds) {
    latest = { project, seconds, stage: stageOf(project, seconds), plans: new Map() }
  }
  if (!latest.plans.has(technique)) latest.plans.set(technique, latest.stage.plan(technique))
  return latest.plans.get(technique)!
}
