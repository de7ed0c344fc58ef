/** The options that change a preset. */
import { InvalidArgumentError, type Command } from 'commander'
import { profilesOf } from '../../core/cost/profiles.ts'
import { InputError } from '../../core/errors.ts'
import { describeParams, setParams } from '../../core/preset/params.ts'
import { parsePreset, type Preset } from '../../core/preset/preset.ts'

export interface SettingOptions {
  technique?: string[]
  gpu?: string[]
  set?: [path: string, text: string][]
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

function commaList(value: string, earlier: string[] = []): string[] {
  const names = value
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean)
  if (names.length === 0) throw new InvalidArgumentError('Expected at least one name.')
  return [...earlier, ...names]
}

function assignment(value: string, earlier: [string, string][] = []): [string, string][] {
  const [, path, text] = /^([^=]+)=(.*)$/s.exec(value) ?? []
  if (path === undefined) throw new InvalidArgumentError('Expected path=value, such as shadow.softness=6.')
  return [...earlier, [path.trim(), text]]
}

export function withSettingOptions(command: Command): Command {
  return command
    .option('--technique <a,b>', 'the techniques to compare (default: all)', commaList)
    .option('--gpu <a,b>', 'profiles by id or phone name; the verdict is for the first (default: all)', commaList)
    .option('--set <path=value>', 'change a parameter to a JSON value or a bare string; may repeat', assignment)
}

/** A frame may be named `0001` or `7`, so text stays text unless it is quoted or null. */
function valueOf(text: string, isText: boolean): unknown {
  try {
    const value: unknown = JSON.parse(text)
    return isText && value !== null && typeof value !== 'string' ? text : value
  } catch {
    return text
  }
}

function blamed(option: string, change: () => Preset): Preset {
  try {
    return change()
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${option}: ${error.message}`) : error
  }
}

export function applySettings(opened: Preset, { technique, gpu, set = [] }: SettingOptions): Preset {
  let preset = opened
  if (technique) preset = blamed('--technique', () => parsePreset({ ...preset, techniques: technique }))
  if (gpu)
    preset = blamed('--gpu', () => ({ ...preset, gpus: profilesOf({ ...preset, gpus: gpu }).map(({ id }) => id) }))
  if (set.length === 0) return preset
  const texts = describeParams(preset.scene).flatMap(({ type, path }) => (type === 'text' ? [path] : []))
  const patch = Object.fromEntries(set.map(([path, text]) => [path, valueOf(text, texts.includes(path))]))
  return blamed('--set', () => setParams(preset, patch))
}
