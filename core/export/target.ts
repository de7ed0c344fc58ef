import { ENGINE_TITLES } from '../engines/quality.ts'
import type { OutputFile } from '../output-file.ts'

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
