/** The settings that the tuner may change. None of them is a shadow's offset, softness, colour or opacity, or a light. */
import type { Patch } from '../../base/finding.ts'
import type { ViewParams } from '../../params/view.ts'

/** One technique's settings. A choice takes one patch from each list. */
export interface SearchSpace {
  /** Settings that trade one fault for another. A search starts from the first value of each. */
  axes: Patch[][]
  /** Paths among the axes where a larger number costs more and looks rise to one peak, so only neighbours are tried. */
  graded?: string[]
  /** Two paths that may help only together: each value of the first is tried with all of the second, which is cheap to draw. */
  paired?: [string, string]
  /** A graded path that is lowered only where the limits cost looks. */
  lastResort?: string
  /** One setting whose every step costs more. Its looks, too, rise to one peak, which is mostly at the top. */
  ladder: Patch[]
  /** The artist's texture format, then ever coarser ones. Pictures do not show them, so each is a last resort. */
  formats: Patch[]
}

/** One patch for each value. */
export function patchesFor(path: string, values: unknown[]): Patch[] {
  return values.map((value) => ({ [path]: value }))
}

/** The search starts from `own`. */
export function axisOf(path: string, own: unknown, others: unknown[] = []): Patch[] {
  return patchesFor(path, [...new Set([own, ...others])])
}

export function formatsOf({ texture: { format } }: ViewParams): Patch[] {
  return axisOf('texture.format', format, format === 'rgba8' ? ['astc4x4', 'etc2', 'astc6x6'] : [])
}

/** By parameter path, in the order that they are named. An empty string leaves a value unsaid. */
export type SettingWords = Record<string, (value: never) => string>

/** `1 pass`, `4 passes`. */
export function countWords(one: string, many: string): (count: number) => string {
  return (count) => `${count} ${count === 1 ? one : many}`
}
