/** Joins a level, its project's settings and any preset that came with it into a project. */
import { basename, dirname, resolve } from 'node:path'
import { InputError } from '../../../core/base/errors.ts'
import type { Patch } from '../../../core/base/finding.ts'
import { extensionOf } from '../../../core/base/names.ts'
import type { Tier } from '../../../core/engines/shared/tier.ts'
import type { OpenedProject } from '../../../core/features/api/messages.ts'
import { isSettingsFile } from '../../../core/preset/asset.ts'
import { forOtherArt, getParam, setParams } from '../../../core/preset/params.ts'
import { defaultPreset, type Preset } from '../../../core/preset/preset.ts'
import { sceneKinds } from '../../../core/preset/scene-kinds.ts'
import { openBackdrop } from '../backdrop.ts'
import type { Inputs, PresetSource } from '../inputs.ts'
import type { OpenRequest } from '../project.ts'
import { changedArt, changedSettings, referencesTo, savedFiles, savedSettings } from '../references.ts'
import { importSettings } from '../settings/settings.ts'
import { flatBuild, projectTiers, type ProjectTiers } from './level-tiers.ts'
import type { ImportedLevel } from './level.ts'

type Settings = Pick<ProjectTiers, 'tiers' | 'findings'> & { files: ImportedLevel['files'] }

/** Whether the level is the preset's own input, and was not named beside it. */
function isSavedIn(source: PresetSource | undefined, { path }: ImportedLevel): source is PresetSource {
  return source?.preset.inputs.some((input) => resolve(source.folder, input.path) === path) === true
}

/** A preset that was saved with only some of the project's tiers keeps to those. */
function tiersLike(saved: Tier[], read: Tier[]): Tier[] {
  const same = saved.flatMap(({ name }) => read.find((tier) => tier.name === name) ?? [])
  return same.length > 0 && same.length === saved.length ? same : read
}

/**
 * Settings that were named win. Otherwise the project's are read as they are now, like the level itself. A preset's
 * own tiers serve where the project's files have not come along, or were never its source.
 */
async function settingsOf(level: ImportedLevel, { source, settings, level: named }: Inputs): Promise<Settings> {
  const isOwnFolder = !source && named === undefined
  if (settings.length > 0 && !isOwnFolder) return importSettings(settings)
  const own = await projectTiers(level.project, level.path)
  if (!isSavedIn(source, level) || source.preset.tiers.length === 0) return own
  const { tiers } = source.preset
  const wasSource = savedFiles(source, true).some(({ path }) => own.files.some((file) => file.path === path))
  if (!wasSource) return { ...(await savedSettings(source)), tiers }
  return {
    ...own,
    tiers: tiersLike(tiers, own.tiers),
    findings: [...own.findings, ...changedSettings(source, own.files)],
  }
}

/** The view decides which frames a level has, and it depends on settings that may have changed or stayed behind. */
function lacksFrames(level: ImportedLevel, preset: Preset): boolean {
  if (!('art' in level) || preset.scene !== 'sprites') return false
  const names = new Set(level.art.frames.map(({ name }) => name))
  return Object.values(preset.params.layout).some(({ frame }) => frame !== null && !names.has(frame))
}

/**
 * The preset with what the scene sets. One that was saved from this level keeps the user's values, but takes a new
 * layout once the files have changed.
 */
function presetFor(level: ImportedLevel, source: PresetSource | undefined, hasChanged: boolean): Preset {
  const scene = 'art' in level ? 'sprites' : 'model'
  const plain = defaultPreset(scene)
  if (!source || (source.builtIn && source.builtIn !== 'garden')) return setParams(plain, level.params)
  const { preset } = source
  if (preset.scene !== scene) {
    const kind = scene === 'sprites' ? '2D' : '3D'
    throw new InputError(`${basename(level.path)}: a ${kind} level cannot be opened with a ${preset.scene} preset`)
  }
  if (!isSavedIn(source, level)) return setParams(forOtherArt(preset), level.params)
  const isWrittenByHand = preset.inputs.every(({ sha256 }) => sha256 === undefined)
  const isStale = hasChanged || lacksFrames(level, preset)
  const takes = (path: string): boolean =>
    isWrittenByHand
      ? JSON.stringify(getParam(preset, path)) === JSON.stringify(getParam(plain, path))
      : isStale && sceneKinds[scene].artParams.includes(path.split('.')[0])
  const patch: Patch = Object.fromEntries(Object.entries(level.params).filter(([path]) => takes(path)))
  return setParams(preset, patch)
}

export async function openLevel(level: ImportedLevel, inputs: Inputs, request: OpenRequest): Promise<OpenedProject> {
  const { source } = inputs
  const settings = await settingsOf(level, inputs)
  const ofSettings = new Set(settings.files.map(({ path }) => path))
  // Unity keeps meshes in files with the extension of its settings.
  const isArtAsset = (path: string): boolean =>
    extensionOf(path) === 'asset' && !ofSettings.has(path) && basename(dirname(path)) !== 'ProjectSettings'
  // The only settings that a preset names are those that its tiers came from, since an export patches them.
  const files = level.files
    .map((file) => (isArtAsset(file.path) ? { ...file, isArt: true as const } : file))
    .filter((file) => !isSettingsFile(file))
  const changed = isSavedIn(source, level) ? changedArt(source, files) : []
  const flat = 'art' in level ? flatBuild(level, settings.tiers) : undefined
  const params = flat?.params ?? level.params
  const preset = presetFor({ ...level, params }, source, changed.length > 0)
  const backdrop = await openBackdrop(preset, source, request.backdrop, request.folder)
  return {
    art: 'art' in level ? level.art : null,
    model: 'model' in level ? level.model : null,
    backdrop: backdrop.image,
    level: { engine: level.project.engine, params },
    preset: {
      ...preset,
      ...referencesTo([level.path], [...files, ...settings.files, ...backdrop.files], request.folder),
      backdrop: backdrop.ref,
      tiers: flat ? [flat.tier] : settings.tiers,
    },
    findings: [
      ...inputs.findings,
      ...level.findings,
      ...(flat ? [] : settings.findings),
      ...changed,
      ...backdrop.findings,
    ],
    openedPreset: source !== undefined,
  }
}
