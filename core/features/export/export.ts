/** What to take into an engine: the shader, script or settings of one technique, with its tuned values. */
import { InputError } from '../../base/errors.ts'
import type { OutputFile } from '../../base/output-file.ts'
import type { ShaderRecipe } from '../../engines/shared/recipes.ts'
import type { ExportFiles, ExportTarget } from '../../engines/shared/target.ts'
import { TARGETS, type TargetId } from '../../engines/targets.ts'
import type { SettingsSource } from '../../formats/settings/editor.ts'
import { hasChosenTechniques, type Preset } from '../../preset/preset.ts'
import { sceneKinds, techniqueOf, techniqueParams } from '../../preset/scene-kinds.ts'
import { plannerOf, type Project } from '../../run/frame-planner.ts'
import type { SceneName } from '../../scenes/scene.ts'
import { BASELINE } from '../../techniques/shared/technique.ts'
import { decalFiles } from './decal.ts'
import { groundFiles } from './ground.ts'
import { readmeOf } from './readme.ts'
import { levelNotes, settingsFiles } from './settings.ts'
import { paintedAtlasFiles, spriteFiles } from './sprite.ts'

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

/** The ids of a scene's techniques that give files. The usual one is first. */
export function exportableIn(scene: SceneName): string[] {
  const { techniques, usualTechnique } = sceneKinds[scene]
  const ids = techniques.filter((each) => each.export && each.export.as !== 'by-hand').map(({ id }) => id)
  return [...new Set([usualTechnique, ...ids])]
}

/** Whether a technique exports as the engine's own settings, in which case the export is for one tier. */
export function exportsSettings(scene: SceneName, id: string): boolean {
  return techniqueOf(scene, id).export?.as === 'settings'
}

function chosenTechnique(preset: Preset): Pick<Exported, 'technique' | 'isDefault'> {
  const named = preset.techniques.filter((id) => id !== BASELINE)
  if (named.length <= 1) return { technique: named.at(0) ?? BASELINE, isDefault: false }
  // A user who has opened an engine's settings and chosen no technique most likely wants those settings exported.
  const isAboutSettings = !hasChosenTechniques(preset) && preset.scene !== 'sprites' && preset.tiers.length > 0
  const usual = exportableIn(preset.scene).filter((id) => !isAboutSettings || exportsSettings(preset.scene, id))
  return { technique: usual.find((id) => named.includes(id)) ?? named[0], isDefault: true }
}

function shaderFiles(recipe: ShaderRecipe, target: ExportTarget): ExportFiles {
  switch (recipe.kind) {
    case 'sprite-shader':
      return spriteFiles(recipe, target)
    case 'masked-ground':
      return groundFiles(recipe, target)
    case 'decal':
      return decalFiles(recipe, target)
  }
}

function filesOf(project: ExportProject, target: ExportTarget, id: string): ExportFiles {
  const { preset } = project
  const how = sceneKinds[preset.scene].techniques.find((technique) => technique.id === id)?.export
  const params = techniqueParams(preset.params, id)
  if (how?.as === 'shader') return shaderFiles(how.recipe(plannerOf(project).scene(), params), target)
  if (how?.as === 'painted-atlas') return paintedAtlasFiles(project, target)
  if (how?.as === 'settings') {
    const written = settingsFiles(preset, target, project.settings ?? [])
    return { ...written, notes: [...written.notes, ...levelNotes(project)] }
  }
  const exportable = exportableIn(preset.scene)
  const advice = how?.advice(params, target, exportable) ?? `choose --technique from ${exportable.join(', ')}`
  throw new InputError(`"${id}" has no export for this scene; ${advice}`)
}

export function exportProject(project: ExportProject, targetId: TargetId, id?: string): Exported {
  const { technique, isDefault } =
    id === undefined ? chosenTechnique(project.preset) : { technique: id, isDefault: false }
  const target = TARGETS[targetId]
  const written = filesOf(project, target, technique)
  const readme = readmeOf(`Shadowbench: ${technique} for ${target.title}`, written)
  return {
    technique,
    isDefault,
    notes: written.notes,
    files: [{ name: 'README.md', content: readme }, ...written.files],
  }
}
