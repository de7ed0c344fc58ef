import type { Finding } from '../finding.ts'
import type { Preset } from '../preset/preset.ts'
import type { Pass } from '../render/pass.ts'
import type { Atlas } from '../scene/atlas.ts'
import { sceneKinds } from '../scene/kinds.ts'
import type { Model } from '../scene/model.ts'

/** A preset with its art loaded. */
export interface Project {
  preset: Preset
  /** Null for a scene that makes its own art. */
  art: Atlas | null
  /** Null for any scene but a model of the user's. */
  model?: Model | null
  /** What the import had to say. */
  findings: Finding[]
}

/** A project's scene at one moment, ready for any of its techniques. Both throw `InputError` past a limit. */
export interface Stage {
  plan(technique: string): Pass[]
  review(techniques: string[]): Finding[]
}

export function stageOf({ preset, art, model }: Project, seconds = 0): Stage {
  const kind = sceneKinds[preset.scene]
  const scene = kind.build(preset.params, art, seconds, model)
  const techniques = Object.fromEntries(kind.techniques.map((technique) => [technique.id, technique]))
  return {
    plan: (id) => techniques[id].plan(scene, preset.params[id]),
    review: (ids) => [
      ...ids.flatMap((id) => techniques[id].review?.(scene, preset.params[id]) ?? []),
      ...(kind.review?.(scene) ?? []),
    ],
  }
}
