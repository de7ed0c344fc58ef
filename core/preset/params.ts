/** Reads and changes a preset's parameters by dotted path. */
import { InputError } from '../base/errors.ts'
import { didYouMean } from '../base/nearest.ts'
import { paramOver } from '../params/build.ts'
import { describeGroup, type ParamInfo } from '../params/describe.ts'
import type { SceneName, SceneParams } from '../scenes/scene.ts'
import { hasChosenTechniques, paramSchemas, parsePreset, type Preset } from './preset.ts'
import { sceneKinds } from './scene-kinds.ts'

/** Every parameter of a kind of scene and of its techniques, in the order declared. */
export function describeParams(scene: SceneName): ParamInfo[] {
  return describeGroup(paramSchemas[scene])
}

function childOf(node: unknown, key: string): unknown {
  const isGroup = typeof node === 'object' && node !== null && !Array.isArray(node)
  return isGroup && Object.hasOwn(node, key) ? (node as Record<string, unknown>)[key] : undefined
}

export function getParam(preset: { params: SceneParams }, path: string): unknown {
  return path.split('.').reduce<unknown>(childOf, preset.params)
}

type ParamChange = [path: string[], value: unknown]

/**
 * A copy of the tree with the changes applied, later ones winning. Each group is copied only once, since one fix may
 * set thousands of objects.
 */
function replaced(node: unknown, changes: ParamChange[]): unknown {
  const byKey = new Map<string, ParamChange[]>()
  for (const [[key, ...rest], value] of changes) {
    if (!byKey.has(key)) byKey.set(key, [])
    byKey.get(key)!.push([rest, value])
  }
  const entries = new Map(Object.entries(node ?? {}))
  for (const [key, own] of byKey) {
    const whole = own.filter(([path]) => path.length === 0).at(-1)
    const within = own.slice(whole ? own.indexOf(whole) + 1 : 0)
    const start = whole ? whole[1] : entries.get(key)
    const child = within.length > 0 ? replaced(start, within) : start
    if (child === undefined) entries.delete(key)
    else entries.set(key, child)
  }
  return Object.fromEntries(entries)
}

function checkPath(preset: Preset, path: string): void {
  if (getParam(preset, path) !== undefined) return
  const known = describeParams(preset.scene)
  const table = known.find((info) => info.type === 'table' && path.startsWith(`${info.path}.`))
  if (table) {
    // A dot in an id would be read as a path separator, and is common: Blender names its copies Cube.001.
    const id = path.slice(table.path.length + 1).split('.')
    const field = id.pop()
    if (id.length < 2 || !table.fields!.some((info) => info.path === field)) return
    throw new InputError(`${path}: an id has _ where its name has a dot; write ${table.path}.${id.join('_')}.${field}`)
  }
  const paths = known.map((info) => info.path)
  const hint = didYouMean(path, paths) || `; it has ${paths.join(', ')}`
  throw new InputError(`${preset.scene} has no parameter named "${path}"${hint}`)
}

/** The paths that override the tiers' values once `patch` is applied. */
function overridesAfter({ tiers, overrides }: Preset, patch: Record<string, unknown>): string[] {
  const paths = new Set(overrides)
  for (const tierPath of new Set(tiers.flatMap((tier) => Object.keys(tier.patch).map(paramOver)))) {
    for (const [path, value] of Object.entries(patch)) {
      if (!`${tierPath}.`.startsWith(`${path}.`)) continue
      const given = tierPath.split('.').slice(path.split('.').length).reduce(childOf, value)
      if (given === undefined) paths.delete(tierPath)
      else paths.add(tierPath)
    }
  }
  return [...paths]
}

/**
 * A validated copy of the preset with some parameters changed, under every tier. `undefined` puts one back to its
 * default, or to each tier's own value.
 */
export function setParams(preset: Preset, patch: Record<string, unknown>): Preset {
  for (const path of Object.keys(patch)) checkPath(preset, path)
  const changes = Object.entries(patch).map(([path, value]): ParamChange => [path.split('.'), value])
  const params = replaced(preset.params, changes)
  // A default list of techniques is derived again, since it depends on the parameters.
  const techniques = hasChosenTechniques(preset) ? preset.techniques : undefined
  return parsePreset({ ...preset, params, techniques, overrides: overridesAfter(preset, patch) })
}

/**
 * Keeps what was set in `saved` from giving way to tiers that were read since. Where those were named by the user, their
 * quality settings are what is to be compared, so only the screen, colour space and conditions are kept.
 */
export function withOwnValuesOf(saved: Preset, opened: Preset, areTiersNamed: boolean): Preset {
  const pathsOf = ({ tiers }: Preset): string[] => tiers.flatMap(({ patch }) => Object.keys(patch).map(paramOver))
  const [known, given] = [new Set(pathsOf(saved)), new Set(pathsOf(opened))]
  const own = describeParams(saved.scene).filter(({ path, default: usual }) => {
    if (!given.has(path) || known.has(path) || (areTiersNamed && path.startsWith('quality.'))) return false
    return JSON.stringify(getParam(saved, path)) !== JSON.stringify(usual)
  })
  return { ...opened, overrides: [...new Set([...opened.overrides, ...own.map(({ path }) => path)])] }
}

export function withDefaults(preset: Preset, paths: string[]): Preset {
  return setParams(preset, Object.fromEntries(paths.map((path) => [path, undefined])))
}

/** Resets the parameters that refer to the current art, such as frame and object names. */
export function forOtherArt(preset: Preset): Preset {
  return withDefaults(preset, sceneKinds[preset.scene].artParams)
}
