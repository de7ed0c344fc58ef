/** Reads one engine settings file, and tells its format from its text. */
import { createHash } from 'node:crypto'
import { InputError } from '../../../core/base/errors.ts'
import { LIMITS } from '../../../core/base/limits.ts'
import { extensionOf } from '../../../core/base/names.ts'
import { isGraphicsSettings } from '../../../core/engines/unity/read-graphics.ts'
import { isPlayerSettings } from '../../../core/engines/unity/read-player.ts'
import { isUrpAsset } from '../../../core/engines/unity/read-urp.ts'
import { isUnrealConfig } from '../../../core/engines/unreal/read-settings.ts'
import type { EngineFile } from '../../../core/formats/settings/engine-file.ts'
import { readInput } from '../files.ts'

export type SettingsFormat = 'unity-quality' | 'unity-graphics' | 'unity-player' | 'unity-urp' | 'godot' | 'unreal'

export interface SettingsFile extends EngineFile {
  path: string
  sha256: string
  /** The raw bytes, so that a patch can keep the file's encoding. */
  bytes: Uint8Array
  format: SettingsFormat | null
}

function formatOf(name: string, text: string): SettingsFormat | null {
  if (!isText({ text })) return null
  if (/^[ \t]*QualitySettings:/m.test(text)) return 'unity-quality'
  if (isGraphicsSettings(text)) return 'unity-graphics'
  if (isPlayerSettings(text)) return 'unity-player'
  if (isUrpAsset(text)) return 'unity-urp'
  if (extensionOf(name) === 'godot') return 'godot'
  return isUnrealConfig(text) ? 'unreal' : null
}

export async function readText(path: string): Promise<SettingsFile> {
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js')
  const { name, bytes } = await readInput(path, LIMITS.settingsBytes)
  const text = legacyHookDecode(bytes)
  const sha256 = createHash('sha256').update(bytes).digest('hex')
  return { path, name, text, bytes, sha256, format: formatOf(name, text) }
}

export async function readSettingsFile(path: string): Promise<SettingsFile> {
  const file = await readText(path)
  if (/^<{7} /m.test(file.text)) throw new InputError(`${file.name}: the file has an unresolved merge conflict`)
  return file
}

export function isText({ text }: Pick<SettingsFile, 'text'>): boolean {
  return !text.includes('\0') && text.trim() !== ''
}

export function unknownFile(file: SettingsFile): InputError {
  return new InputError(`${file.name}: ${whyUnknown(file)}`)
}

function whyUnknown({ name, text }: SettingsFile): string {
  const isAsset = extensionOf(name) === 'asset'
  if (text.trim() === '') return 'the file is empty'
  if (text.includes('\0')) {
    return isAsset
      ? "the asset is binary; set Asset Serialization to Force Text in Unity's Editor settings"
      : 'this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8'
  }
  return isAsset
    ? 'this is neither QualitySettings.asset nor a URP asset, or it is cut off'
    : 'there are no Unreal device profiles, scalability levels or engine settings in it'
}
