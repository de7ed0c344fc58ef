import type { SettingsEditor } from '../../formats/settings/editor.ts'
import type { EngineFile } from '../../formats/settings/engine-file.ts'
import type { Conditions } from '../../params/conditions.ts'
import type { Quality } from '../../params/quality.ts'
import type { Tier } from './tier.ts'

/** One of an engine's keys and the value to write. `gives` lists the parameters that it controls. */
export interface Setting {
  gives: (keyof Quality | keyof Conditions)[]
  key: string
  value: string
  /** Where it is set, if not in the settings file. */
  elsewhere?: string
}

/** A tier in the files that it was read from. */
export interface OpenedTier {
  /** Reads the tier's values again, from the files that were opened or from their edited copies. */
  read(files: EngineFile[]): Tier['patch']
  /** The settings that produce this quality. A value that the engine cannot express gets no setting. */
  settingsFor(quality: Quality): Setting[]
  /** The same for the render scale and MSAA, where the tier's files hold them. */
  phoneSettings?(phone: Conditions): Setting[]
  write(setting: Setting): void
  notes: string[]
}

export interface SettingsWriter {
  /** Tells a user who opened no settings file where the keys belong. */
  place: string
  settingsFor(quality: Quality): Setting[]
  /** Undefined if the tier is not in these files. */
  open(tier: Tier, editors: SettingsEditor[]): OpenedTier | undefined
}

/** A list of one setting, or an empty list if the value is null or undefined. */
export function setting(
  gives: Setting['gives'],
  key: string,
  value: string | number | boolean | null | undefined,
  elsewhere?: string,
): Setting[] {
  return value === null || value === undefined ? [] : [{ gives, key, value: String(value), elsewhere }]
}

/** The number of a choice in an engine's enumeration. */
export function numberAmong<Value>(choices: readonly Value[], value: Value): number | undefined {
  return choices.includes(value) ? choices.indexOf(value) : undefined
}
