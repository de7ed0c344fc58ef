/** Parameters by dotted path, as `--set`, the controls and the reference see them. */
import { z } from 'zod'
import { perObject } from '../base/cache.ts'
import { InputError } from '../base/errors.ts'
import { didYouMean } from '../base/nearest.ts'
import type { ParamMeta } from '../params/declare.ts'
import { defaultTechniques, paramSchemas, parsePreset, type Preset } from './preset.ts'
import type { SceneName } from './scene-kinds.ts'

export interface ParamInfo extends ParamMeta {
  path: string
  /** A `pair` or `triple` is numbers within `min` and `max`. A `table` has `fields` under keys that the user picks. */
  type: 'number' | 'pair' | 'triple' | 'boolean' | 'choice' | 'color' | 'text' | 'table'
  default: unknown
  integer: boolean
  min?: number
  /** In place of `min`, where the bound itself is refused. */
  above?: number
  max?: number
  choices?: (string | number)[]
  /** Their paths follow `<path>.<key>.`. */
  fields?: ParamInfo[]
}

type JsonSchema = z.core.JSONSchema.JSONSchema

function flatten(schema: JsonSchema, path: string[]): ParamInfo[] {
  if (schema.properties) {
    return Object.entries(schema.properties).flatMap(([key, child]) => flatten(child as JsonSchema, [...path, key]))
  }
  const value = schema.anyOf?.[0] ?? schema
  const scalar = (value.prefixItems?.[0] ?? value) as JsonSchema
  const { title, description, section, unit, step, slider, nullLabel } = schema as unknown as ParamMeta
  return [
    {
      title,
      description,
      section,
      unit,
      step,
      slider,
      nullLabel,
      path: path.join('.'),
      type: typeOf(value),
      default: schema.default,
      integer: scalar.type === 'integer',
      min: scalar.minimum,
      above: scalar.exclusiveMinimum as number | undefined,
      max: scalar.maximum,
      choices: value.enum as ParamInfo['choices'],
      fields: value.type === 'object' ? flatten(value.additionalProperties as JsonSchema, []) : undefined,
    },
  ]
}

function typeOf(schema: JsonSchema): ParamInfo['type'] {
  if (schema.enum) return 'choice'
  if (schema.type === 'object') return 'table'
  if (schema.type === 'array') return schema.prefixItems?.length === 3 ? 'triple' : 'pair'
  if (schema.type === 'boolean') return 'boolean'
  if (schema.type === 'number' || schema.type === 'integer') return 'number'
  return schema.pattern ? 'color' : 'text'
}

export const describeGroup = perObject((schema: z.ZodType) => flatten(z.toJSONSchema(schema, { io: 'input' }), []))

/** Every parameter of a kind of scene and of its techniques, in the order declared. */
export function describeParams(scene: SceneName): ParamInfo[] {
  return describeGroup(paramSchemas[scene])
}

function childOf(node: unknown, key: string): unknown {
  const isGroup = typeof node === 'object' && node !== null && !Array.isArray(node)
  return isGroup && Object.hasOwn(node, key) ? (node as Record<string, unknown>)[key] : undefined
}

export function getParam(preset: Preset, path: string): unknown {
  return path.split('.').reduce<unknown>(childOf, preset.params)
}

type Change = [path: string[], value: unknown]

/** Each group is copied once, since one fix may set thousands of objects. A later change wins. */
function replaced(node: unknown, changes: Change[]): unknown {
  const byKey = new Map<string, Change[]>()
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
    // Blender names its copies Cube.001.
    const id = path.slice(table.path.length + 1).split('.')
    const field = id.pop()
    if (id.length < 2 || !table.fields!.some((info) => info.path === field)) return
    throw new InputError(`${path}: an id has _ where its name has a dot; write ${table.path}.${id.join('_')}.${field}`)
  }
  const paths = known.map((info) => info.path)
  const hint = didYouMean(path, paths) || `; it has ${paths.join(', ')}`
  throw new InputError(`${preset.scene} has no parameter named "${path}"${hint}`)
}

/** The paths that win over a tier's values once `patch` is applied. */
function overridesAfter({ tiers, overrides }: Preset, patch: Record<string, unknown>): string[] {
  const paths = new Set(overrides)
  for (const tierPath of tiers.flatMap((tier) => Object.keys(tier.patch))) {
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
  const changes = Object.entries(patch).map(([path, value]): Change => [path.split('.'), value])
  const params = replaced(preset.params, changes)
  // A list of techniques that nobody has chosen goes on following the parameters.
  const chosen = preset.techniques.join() !== defaultTechniques(preset.scene, preset.params).join()
  const techniques = chosen ? preset.techniques : undefined
  return parsePreset({ ...preset, params, techniques, overrides: overridesAfter(preset, patch) })
}
