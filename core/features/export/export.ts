/** What to take into an engine: the shader, script or settings of one technique, with its tuned values. */
import { InputError } from '../../base/errors.ts'
import type { OutputFile } from '../../base/output-file.ts'
import { targetTitle, type Bundle, type ExportTarget } from '../../engines/shared/target.ts'
import type { SettingsSource } from '../../formats/settings/editor.ts'
import { defaultTechniques, type Preset } from '../../preset/preset.ts'
import type { SceneName } from '../../preset/scene-kinds.ts'
import { stageOf, type Project } from '../../run/frame-planner.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { SHADER_TECHNIQUES } from '../../techniques/shared/sprite/shader-recipe.ts'
import { decalBundle } from './decal.ts'
import { plantBundle } from './ground.ts'
import { insteadOf } from './instead.ts'
import { readmeOf } from './readme.ts'
import { settingsBundle } from './settings.ts'
import { preBakedBundle, spriteBundle } from './sprite.ts'

export { EXPORT_TARGETS, type ExportTarget } from '../../engines/shared/target.ts'

export interface ExportProject extends Project {
  /** The engine's files that the tiers were read from. Without them, real-time shadows get a list of keys. */
  settings?: SettingsSource[]
}

export interface Exported {
  technique: string
  /** The preset named no one technique, so the scene's usual one was taken. */
  isDefault: boolean
  files: OutputFile[]
  /** Also in the README. */
  notes: string[]
}

/** The first of each is the default. */
export const EXPORTABLE: Record<SceneName, string[]> = {
  sprites: [...new Set(['one-pass', 'pre-baked', ...SHADER_TECHNIQUES])],
  garden: ['baked', 'real-time', 'blob', 'planar'],
  model: ['real-time', 'blob', 'planar'],
}

function chosenTechnique({ scene, techniques, params, tiers }: Preset): Pick<Exported, 'technique' | 'isDefault'> {
  const named = techniques.filter((id) => id !== 'none')
  if (named.length <= 1) return { technique: named.at(0) ?? 'none', isDefault: false }
  // Whoever opens an engine's settings with the garden has come about those.
  const isUnchosen = techniques.join() === defaultTechniques(scene, params).join()
  const usual = isUnchosen && tiers.length > 0 ? ['real-time'] : EXPORTABLE[scene]
  return { technique: usual.find((id) => named.includes(id)) ?? named[0], isDefault: true }
}

function bundleOf(project: ExportProject, target: ExportTarget, technique: string): Bundle {
  const { preset } = project
  if (technique === 'real-time') return settingsBundle(preset, target, project.settings ?? [])
  if (technique === 'baked') return plantBundle(project, target)
  if (technique === 'blob' || technique === 'planar') return decalBundle(project, target, technique)
  if (technique === 'pre-baked') return preBakedBundle(project, target)
  return spriteBundle(stageOf(project).scene() as SpriteScene, technique, preset.params[technique], target)
}

export function exportProject(project: ExportProject, target: ExportTarget, id?: string): Exported {
  const { technique, isDefault } =
    id === undefined ? chosenTechnique(project.preset) : { technique: id, isDefault: false }
  const known = EXPORTABLE[project.preset.scene]
  if (!known.includes(technique)) {
    const advice = insteadOf(technique, known, project.preset, target)
    throw new InputError(`"${technique}" has no export for this scene; ${advice}`)
  }
  const bundle = bundleOf(project, target, technique)
  const readme = readmeOf(`Shadowbench: ${technique} for ${targetTitle(target)}`, bundle)
  return { technique, isDefault, notes: bundle.notes, files: [{ name: 'README.md', content: readme }, ...bundle.files] }
}
