/** A preset as a file. */
import { parseJson } from '../base/json.ts'
import type { OutputFile } from '../base/output-file.ts'
import { profilesOf } from '../cost/profiles.ts'
import type { AssetRef } from './asset.ts'
import { parsePreset, type Preset } from './preset.ts'
import { SCENE_NAMES } from './scene-kinds.ts'

const MAX_INLINE_ARRAY_LENGTH = 80

/** One value a line, so that a change is one line of a diff, but `[6, 6]` stays together. */
export function readableJson(value: unknown): string {
  // A string holds no raw line break, so this finds only true arrays.
  const text = JSON.stringify(value, null, 2).replace(/\[\n[^[\]{}]*\n *\]/g, (array) => {
    const inline = array.replace(/,\n */g, ', ').replace(/\n */g, '')
    return inline.length <= MAX_INLINE_ARRAY_LENGTH ? inline : array
  })
  return `${text}\n`
}

/** Every default is written out, so that the file means the same when a later release changes one. */
export function presetText(preset: object): string {
  return readableJson(parsePreset(preset))
}

export function presetFile(name: string, preset: object): OutputFile {
  return { name, content: presetText(preset) }
}

/** `parse` may take the preset out of a larger document. */
export function readPreset(text: string, parse = parsePreset): Preset {
  const preset = parse(parseJson(text))
  profilesOf(preset)
  return preset
}

/** Whether JSON, which may be damaged or mistyped, was meant as a preset or a run record, and not as an atlas. */
export function looksLikePreset(text: string): boolean {
  const has = (key: string, value: string): boolean => new RegExp(`"${key}"\\s*:\\s*${value}`, 'i').test(text)
  if (has('scene', `"(${SCENE_NAMES.join('|')})"`) && has('version', '\\d')) return true
  return !has('frames', '') && (has('scene', '"') || (has('version', '\\d') && has('(params|techniques|budget)', '')))
}

export function refsOf({ inputs, dependencies, backdrop }: Preset): AssetRef[] {
  return [...inputs, ...dependencies, ...(backdrop ? [backdrop] : [])]
}

/** The preset with the path of each of its files changed. */
export function withPaths(preset: Preset, change: (path: string) => string): Preset {
  const move = (ref: AssetRef): AssetRef => ({ ...ref, path: change(ref.path) })
  const { inputs, dependencies, backdrop } = preset
  return {
    ...preset,
    inputs: inputs.map(move),
    dependencies: dependencies.map(move),
    backdrop: backdrop && move(backdrop),
  }
}
