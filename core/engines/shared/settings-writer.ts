import type { Editor } from '../../formats/settings/editor.ts'
import type { EngineFile } from '../../formats/settings/engine-file.ts'
import type { Quality } from '../../params/quality.ts'
import type { Tier } from './tier.ts'

/** One of an engine's keys, with the value that gives some of the wanted quality. */
export interface Setting {
  gives: (keyof Quality)[]
  key: string
  value: string
  /** Where it is set, if not in the settings file. */
  elsewhere?: string
}

/** A tier in the files that it was read from. */
export interface OpenedTier {
  /** What the engine's files say of it: those that were opened, or their edited copies. */
  read(files: EngineFile[]): Tier['patch']
  /** The keys that can give this quality. A value that the engine has no way to say gets none. */
  settingsFor(quality: Quality): Setting[]
  write(setting: Setting): void
  notes: string[]
}

export interface SettingsWriter {
  /** Where the keys go, for those who opened no file. */
  place: string
  settingsFor(quality: Quality): Setting[]
  /** Undefined if the tier is not in these files. */
  open(tier: Tier, editors: Editor[]): OpenedTier | undefined
}

/** Nothing where there is no value to give. */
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
