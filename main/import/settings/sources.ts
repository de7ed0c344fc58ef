import { resolve } from 'node:path'
import type { SettingsSource } from '../../../core/formats/settings/editor.ts'
import { isSettingsFile } from '../../../core/preset/asset.ts'
import type { Preset } from '../../../core/preset/preset.ts'
import { kindOf } from '../files.ts'
import { EXCERPT_MARK } from '../level/settings-excerpts.ts'
import { readSettingsFile } from './file.ts'

/**
 * The engine's files that a preset's tiers came from, as they are now. None if any has gone or is only an
 * excerpt, since they are read together.
 */
export async function settingsSources({ dependencies }: Preset, folder: string): Promise<SettingsSource[]> {
  const paths = dependencies.filter(isSettingsFile).map(({ path }) => resolve(folder, path))
  const kinds = await Promise.all(paths.map(kindOf))
  const sources = kinds.every((kind) => kind === 'file') ? await Promise.all(paths.map(readSettingsFile)) : []
  return sources.some(({ text }) => text.includes(EXCERPT_MARK)) ? [] : sources
}
