import type { OutputFile } from '../../base/output-file.ts'
import { ENGINE_TITLES } from '../../params/quality.ts'

export const EXPORT_TARGETS = ['unity-urp', 'unity-builtin', 'godot3', 'godot4', 'unreal', 'glsl'] as const
export type ExportTarget = (typeof EXPORT_TARGETS)[number]

export function targetTitle(target: ExportTarget): string {
  return target === 'glsl' ? 'plain GLSL' : ENGINE_TITLES[target]
}

/** What one technique needs in one engine. The README is made from all but `files`. */
export interface Bundle {
  files: OutputFile[]
  steps: string[]
  /** Under their headings. The first row of each names the columns. */
  tables?: Record<string, string[][]>
  /** Where the engine's picture or cost will differ from the preview's. */
  notes: string[]
}

/** How one technique is written for each family of engines. */
export interface Writers<Recipe> {
  unity(recipe: Recipe, isUrp: boolean): Bundle
  godot(recipe: Recipe, is4: boolean): Bundle
  unreal(recipe: Recipe): Bundle
  glsl(recipe: Recipe): Bundle
}

export function writtenFor<Recipe>(target: ExportTarget, writers: Writers<Recipe>, recipe: Recipe): Bundle {
  if (target === 'unity-urp' || target === 'unity-builtin') return writers.unity(recipe, target === 'unity-urp')
  if (target === 'godot3' || target === 'godot4') return writers.godot(recipe, target === 'godot4')
  return writers[target](recipe)
}
