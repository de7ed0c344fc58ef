import type { Finding } from '../base/finding.ts'
import type { Image } from '../base/image.ts'
import type { Steps } from '../base/steps.ts'
import type { Pass } from '../frame/pass.ts'
import type { Preset } from '../preset/preset.ts'
import { sceneKinds } from '../preset/scene-kinds.ts'
import type { Atlas } from '../scene/atlas.ts'
import type { Model } from '../scene/model.ts'
import type { Technique } from '../techniques/shared/technique.ts'
import { caseOf } from './cases.ts'
import type { ShadowMapSummary } from './run.ts'

/** A preset with its art loaded. */
export interface Project {
  preset: Preset
  /** Null for a scene that makes its own art. */
  art: Atlas | null
  /** Null for any scene but a model of the user's. */
  model?: Model | null
  /** Drawn under the sprites in pictures, by `withBackdrop`. */
  backdrop?: Image
  /** What the import had to say. */
  findings: Finding[]
}

/** A project's scene at one moment, ready for any of its cases, by id. All throw `InputError` past a limit. */
export interface Stage {
  /** The scene under a case's tier, by default the first. */
  scene(caseId?: string): unknown
  /** Optional, and may be stopped and begun again. After it `plan` is quick. */
  prepare(caseId: string): Steps
  plan(caseId: string): Pass[]
  shadowMaps(caseId: string): ShadowMapSummary[]
  review(caseIds: string[]): Finding[]
}

/** A warning decides whether its case is recommended, so each tier keeps its own. A note is given once. */
function withoutRepeatedNotes(findings: Finding[]): Finding[] {
  const seen = new Set<string>()
  return findings.filter(({ code, message, severity }) => {
    const key = `${code} ${message}`
    const isNew = !seen.has(key)
    seen.add(key)
    return isNew || severity === 'warning'
  })
}

export function stageOf({ preset, art, model }: Project, seconds = 0): Stage {
  const kind = sceneKinds[preset.scene]
  const scenes = new Map<Preset['params'], unknown>()
  const scene = (caseId = 'none'): unknown => {
    const { params } = caseOf(preset, caseId)
    if (!scenes.has(params)) scenes.set(params, kind.build(params, art, seconds, model))
    return scenes.get(params)
  }
  const techniqueOf = (caseId: string): Technique<unknown> =>
    kind.techniques.find(({ id }) => id === caseOf(preset, caseId).technique)!
  const inputsOf = (caseId: string): [unknown, unknown] => [scene(caseId), preset.params[techniqueOf(caseId).id]]
  const review = (caseId: string): Finding[] => {
    const technique = techniqueOf(caseId)
    return (technique.review?.(...inputsOf(caseId)) ?? []).map((finding) =>
      finding.subject === technique.id ? { ...finding, subject: caseId } : finding,
    )
  }
  const first = scene()
  return {
    scene,
    *prepare(caseId) {
      yield* techniqueOf(caseId).prepare?.(...inputsOf(caseId)) ?? []
    },
    plan: (caseId) => techniqueOf(caseId).plan(...inputsOf(caseId)),
    shadowMaps: (caseId) => techniqueOf(caseId).shadowMaps?.(scene(caseId)) ?? [],
    review: (caseIds) => {
      const tiered = caseIds.filter((id) => caseOf(preset, id).tier !== undefined)
      return [
        ...caseIds.filter((id) => !tiered.includes(id)).flatMap(review),
        ...withoutRepeatedNotes(tiered.flatMap(review)),
        ...(kind.review?.(first) ?? []),
      ]
    },
  }
}
