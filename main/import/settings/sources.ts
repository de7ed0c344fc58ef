import { resolve } from 'node:path'
import type { SettingsSource } from '../../../core/formats/settings/editor.ts'
import { isSettingsFile } from '../../../core/preset/asset.ts'
import type { Preset } from '../../../core/preset/preset.ts'
import { kindOf } from '../files.ts'
import { readSettingsFile } from './file.ts'

/**
 * The engine's files that a preset's tiers came from, as they are now. None if any has gone, since they are read
 * together.
 */
export async function settingsSources({ dependencies }: Preset, folder: string): Promise<SettingsSource[]> {
  const paths = dependencies.filter(isSettingsFile).map(({ path }) => resolve(folder, path))
  const kinds = await Promise.all(paths.map(kindOf))
  return kinds.every((kind) => kind === 'file') ? Promise.all(paths.map(readSettingsFile)) : []
}
