/** What `inspect` says of a file: plain data without pixels or vertices. */
import { basename, dirname } from 'node:path'
import { InputError } from '../../core/base/errors.ts'
import type { Finding } from '../../core/base/finding.ts'
import { hasAlpha, type Size } from '../../core/base/image.ts'
import type { Tier } from '../../core/engines/shared/tier.ts'
import type { OnOpenProgress } from '../../core/features/api/messages.ts'
import type { Preset } from '../../core/preset/preset.ts'
import { withLevel } from '../../core/preset/with-level.ts'
import type { Atlas } from '../../core/scene/atlas.ts'
import { portablePath } from '../paths.ts'
import { importArt } from './art.ts'
import { sortInputs, type Inputs } from './inputs.ts'
import { levelAmong, type ImportedLevel } from './level/level.ts'
import { openLevel } from './level/open-level.ts'
import { levelCounts, summarizeModel, type LevelCounts, type ModelSummary } from './model/summary.ts'
import { openProject, type OpenRequest } from './project.ts'
import { importSettings } from './settings/settings.ts'

export interface ImageSummary extends Size {
  name: string
  hasAlpha: boolean
}

export interface AtlasSummary extends Pick<Atlas, 'name' | 'frames' | 'animations'> {
  sprites: number
  pages: number
  images: ImageSummary[]
}

export interface SettingsSummary {
  tiers: number
  androidTier: string | null
  /** Each tier's values. */
  levels: Tier[]
}

export interface LevelSummary extends ModelSummary, LevelCounts, SettingsSummary {
  /** The scene's path in its project. */
  scene: string
}

/** A 2D scene, of which only the sprites that its camera sees are read. */
export interface LayoutSummary {
  scene: string
  placed: number
}

export interface PresetSummary extends Pick<Preset, 'scene' | 'techniques'> {
  tiers: number
  preset: Preset
}

export type Summary = { format: string; findings: Finding[] } & (
  | ({ kind: 'image' } & ImageSummary)
  | ({ kind: 'atlas' } & AtlasSummary)
  | ({ kind: 'model' } & ModelSummary)
  | ({ kind: 'level' } & LevelSummary)
  | ({ kind: 'layout' } & AtlasSummary & LayoutSummary)
  | ({ kind: 'engine' } & SettingsSummary)
  | ({ kind: 'preset' } & PresetSummary)
)

function summarizeAtlas({ name, frames, animations, pages }: Atlas): AtlasSummary {
  const images = pages.map(({ image, ...page }) => ({
    name: page.name,
    width: image.width,
    height: image.height,
    hasAlpha: hasAlpha(image),
  }))
  return { name, sprites: frames.length, pages: pages.length, images, frames, animations }
}

async function summarizeArt(paths: string[]): Promise<Summary> {
  const { atlas, kind, format, findings } = await importArt(paths)
  const summary = summarizeAtlas(atlas)
  return kind === 'image' ? { kind, format, ...summary.images[0], findings } : { kind, format, ...summary, findings }
}

function summarizeTiers(tiers: Tier[]): SettingsSummary {
  return { tiers: tiers.length, androidTier: tiers.find(({ android }) => android)?.name ?? null, levels: tiers }
}

async function summarizeLevel(level: ImportedLevel, inputs: Inputs, request: OpenRequest): Promise<Summary> {
  const { preset, findings } = await openLevel(level, inputs, request)
  const { engine: format, root = dirname(level.path) } = level.project
  const scene = portablePath(root, level.path)
  if ('art' in level) {
    const placed = preset.scene === 'sprites' ? Object.keys(preset.params.layout).length : 0
    return { kind: 'layout', format, scene, placed, ...summarizeAtlas(level.art), findings }
  }
  const counts = { ...summarizeModel(level.model), ...levelCounts(level.model) }
  return { kind: 'level', format, scene, ...counts, ...summarizeTiers(withLevel(preset, level.model).tiers), findings }
}

export async function summarize(request: OpenRequest, onProgress?: OnOpenProgress): Promise<Summary> {
  const inputs = await sortInputs(request.inputs, request.folder)
  const { source, models, settings, others } = inputs
  const model = models.at(0)
  if (source) {
    const { preset, findings } = await openProject(request, onProgress)
    const { scene, techniques, tiers } = preset
    const format = source.builtIn ? 'built-in' : 'json'
    return { kind: 'preset', format, scene, techniques, tiers: tiers.length, preset, findings }
  }
  const level = await levelAmong(inputs, onProgress)
  if (level) return summarizeLevel(level, inputs, request)
  if (settings.length > 0) {
    if (model || others.length > 0) throw new InputError(`${basename(settings[0])}: inspect engine settings alone`)
    const { tiers, findings, files } = await importSettings(settings)
    return { kind: 'engine', format: files[0].format!, ...summarizeTiers(tiers), findings }
  }
  if (!model) return summarizeArt(others)
  const { importModel } = await import('./model/model.ts')
  const imported = await importModel(model, onProgress)
  return { kind: 'model', format: imported.format, ...summarizeModel(imported.model), findings: imported.findings }
}
