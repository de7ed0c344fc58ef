/** The options that change a preset. */
import { InvalidArgumentError, type Command } from 'commander'
import { InputError, within } from '../../core/base/errors.ts'
import { parseJson } from '../../core/base/json.ts'
import type { ParamInfo } from '../../core/params/describe.ts'
import { refsOf } from '../../core/preset/file.ts'
import { describeParams, setParams } from '../../core/preset/params.ts'
import { parsePreset, type Preset } from '../../core/preset/preset.ts'
import { slugOf } from '../../core/run/cases.ts'
import { withGpus } from './profile-files.ts'

export interface SettingOptions {
  technique?: string[]
  tier?: string[]
  gpu?: string[]
  restMs?: number
  set?: [path: string, text: string][]
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

export function commaList(value: string, earlier: string[] = []): string[] {
  const names = value
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean)
  if (names.length === 0) throw new InvalidArgumentError('Expected at least one name.')
  return [...earlier, ...names]
}

export function amount(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError('Expected a number such as 1.5.')
  return Number(text)
}

export function assignment(value: string, earlier: [string, string][] = []): [string, string][] {
  const [, path, text] = /^([^=]+)=(.*)$/s.exec(value) ?? []
  if (path === undefined) throw new InvalidArgumentError('Expected path=value, such as shadow.softness=6.')
  return [...earlier, [path.trim(), text]]
}

export function withSettingOptions(command: Command): Command {
  return command
    .option('--technique <a,b>', 'the techniques to compare (default: all)', commaList)
    .option('--tier <a,b>', "the quality tiers of an engine's settings to use (default: all)", commaList)
    .option(
      '--gpu <a,b>',
      'profiles by id, phone name or .json file; the verdict is for the first (default: all)',
      commaList,
    )
    .option('--rest-ms <n>', 'what your frame costs without shadows; they get no more than it leaves', amount)
    .option('--set <path=value>', 'change a parameter to a JSON value or a bare string; may repeat', assignment)
}

/**
 * Parses a `--set` value as JSON, or else takes it as a string. A text parameter keeps `7` or `true` as a string, since
 * a sprite may have such a name.
 */
export function valueOf(text: string, isText: boolean): unknown {
  try {
    const value = parseJson(text)
    return isText && value !== null && typeof value !== 'string' ? text : value
  } catch {
    return text
  }
}

function takesText(known: ParamInfo[], path: string): boolean {
  return known.some(({ type, path: own, fields }) =>
    fields && path.startsWith(`${own}.`) ? takesText(fields, path.split('.').at(-1)!) : own === path && type === 'text',
  )
}

/** Keeps only the named tiers. Names also match as slugs, so `very-high` finds Very High. */
function withTiers(preset: Preset, names: string[]): Preset {
  const { tiers } = preset
  if (tiers.length === 0) throw new InputError("there are no tiers; add an engine's settings file or project folder")
  const picked = names.map((name) => {
    const tier = tiers.find((each) => each.name === name) ?? tiers.find((each) => slugOf(each.name) === slugOf(name))
    if (tier) return tier
    throw new InputError(`no tier is named "${name}"; choose from ${tiers.map((each) => each.name).join(', ')}`)
  })
  return { ...preset, tiers: [...new Set(picked)] }
}

/** Every file that a command reads, none of which it may overwrite. */
export function filesRead(inputs: string[], preset: Preset, { gpu = [] }: SettingOptions = {}): string[] {
  return [...inputs, ...gpu, ...refsOf(preset).map(({ path }) => path)]
}

export function applySettings(opened: Preset, { technique, tier, gpu, restMs, set = [] }: SettingOptions): Preset {
  let preset = opened
  if (tier) preset = within('--tier', () => withTiers(preset, tier))
  if (gpu) preset = within('--gpu', () => withGpus(preset, gpu))
  if (restMs !== undefined)
    preset = within('--rest-ms', () => parsePreset({ ...preset, budget: { ...preset.budget, restMs } }))
  if (set.length > 0) {
    const known = describeParams(preset.scene)
    const patch = Object.fromEntries(set.map(([path, text]) => [path, valueOf(text, takesText(known, path))]))
    preset = within('--set', () => setParams(preset, patch))
  }
  // Applied last, since `setParams` recomputes a technique list that is still the default.
  return technique ? within('--technique', () => parsePreset({ ...preset, techniques: technique })) : preset
}
