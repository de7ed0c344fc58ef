/** What `inspect` says of a file: plain data without pixels or vertices. */
import { basename } from 'node:path'
import { InputError } from '../../core/base/errors.ts'
import type { Finding } from '../../core/base/finding.ts'
import { hasAlpha, type Size } from '../../core/base/image.ts'
import type { Tier } from '../../core/engines/shared/tier.ts'
import type { OnOpenProgress } from '../../core/features/api/messages.ts'
import type { Preset } from '../../core/preset/preset.ts'
import type { Atlas } from '../../core/scene/atlas.ts'
import { importArt } from './art.ts'
import { sortInputs } from './inputs.ts'
import { summarizeModel, type ModelSummary } from './model/summary.ts'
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

export interface PresetSummary extends Pick<Preset, 'scene' | 'techniques'> {
  tiers: number
  preset: Preset
}

export type Summary = { format: string; findings: Finding[] } & (
  | ({ kind: 'image' } & ImageSummary)
  | ({ kind: 'atlas' } & AtlasSummary)
  | ({ kind: 'model' } & ModelSummary)
  | ({ kind: 'engine' } & SettingsSummary)
  | ({ kind: 'preset' } & PresetSummary)
)

async function summarizeArt(paths: string[]): Promise<Summary> {
  const { atlas, kind, format, findings } = await importArt(paths)
  const { name, frames, animations, pages } = atlas
  const images = pages.map(({ image, ...page }) => ({
    name: page.name,
    width: image.width,
    height: image.height,
    hasAlpha: hasAlpha(image),
  }))
  if (kind === 'image') return { kind, format, ...images[0], findings }
  return { kind, format, name, sprites: frames.length, pages: pages.length, images, frames, animations, findings }
}

export async function summarize(request: OpenRequest, onProgress?: OnOpenProgress): Promise<Summary> {
  const { source, models, settings, others } = await sortInputs(request.inputs, request.folder)
  const model = models.at(0)
  if (source) {
    const { preset, findings } = await openProject(request, onProgress)
    const { scene, techniques, tiers } = preset
    const format = source.builtIn ? 'built-in' : 'json'
    return { kind: 'preset', format, scene, techniques, tiers: tiers.length, preset, findings }
  }
  if (settings.length > 0) {
    if (model || others.length > 0) throw new InputError(`${basename(settings[0])}: inspect engine settings alone`)
    const { tiers, androidTier, findings, files } = await importSettings(settings)
    return { kind: 'engine', format: files[0].format!, tiers: tiers.length, androidTier, levels: tiers, findings }
  }
  if (!model) return summarizeArt(others)
  const { importModel } = await import('./model/model.ts')
  const imported = await importModel(model, onProgress)
  return { kind: 'model', format: imported.format, ...summarizeModel(imported.model), findings: imported.findings }
}
