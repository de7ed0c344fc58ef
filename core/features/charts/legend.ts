import type { Preset } from '../../preset/preset.ts'
import { techniqueOf } from '../../preset/scene-kinds.ts'
import { titleOf } from '../../run/cases.ts'
import type { Result } from '../../scene/result.ts'
import type { Scene } from '../../scenes/scene.ts'
import type { Technique } from '../../techniques/shared/technique.ts'

export type LegendEntry = Pick<Technique<Scene>, 'title' | 'summary' | 'color'>

/** How a result or a case is named and coloured. A tier keeps its technique's colour, under its own name. */
export function legendOf(preset: Preset, result: Pick<Result, 'technique' | 'tier'>): LegendEntry {
  const { summary, color } = techniqueOf(preset.scene, result.technique)
  return { title: titleOf(preset, result), summary, color }
}
