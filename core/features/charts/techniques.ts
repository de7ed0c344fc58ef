/** How a technique is named and coloured, the same in every pane, chart and report. */
import type { Preset } from '../../preset/preset.ts'
import { sceneKinds, type SceneName } from '../../preset/scene-kinds.ts'
import { titleOf } from '../../run/cases.ts'
import type { Result } from '../../run/run.ts'

/**
 * Grey for `none`, then the colours of Okabe and Ito, which stay apart under the common kinds of colour blindness. A
 * lighter grey would be their pink to a deuteranope.
 */
const COLORS = ['#6b7280', '#e69f00', '#cc79a7', '#009e73', '#56b4e9', '#f0e442', '#d55e00', '#0072b2']

export interface TechniqueLook {
  title: string
  summary: string
  color: string
}

/** The colour follows the technique's place among all of its scene's, so switching others off never changes it. */
export function lookOf(scene: SceneName, technique: string): TechniqueLook {
  const { techniques } = sceneKinds[scene]
  const index = techniques.findIndex(({ id }) => id === technique)
  const { title, summary } = techniques[index]
  return { title, summary, color: COLORS[index % COLORS.length] }
}

/** For a result or a case. A tier keeps its technique's colour, under its own name. */
export function lookOfResult(preset: Preset, result: Pick<Result, 'technique' | 'tier'>): TechniqueLook {
  return { ...lookOf(preset.scene, result.technique), title: titleOf(preset, result) }
}
