/** A preset is everything that decides a comparison, as JSON. */
import { z } from 'zod'
import { gpuProfileSchema } from '../cost/profile.ts'
import { tierSchema } from '../engines/tier.ts'
import { InputError } from '../errors.ts'
import { LIMITS } from '../formats/limits.ts'
import { sceneKinds, type SceneName } from '../scene/kinds.ts'
import type { ViewParams } from '../scene/view.ts'
import { assetRefSchema } from './asset.ts'
import { budgetSchema } from './budget.ts'
import { explainIssue } from './explain.ts'

const presetSchema = z.strictObject({
  version: z.literal(1),
  scene: z.enum(Object.keys(sceneKinds) as SceneName[]),
  /** Empty for the built-in art. */
  inputs: z.array(assetRefSchema).default([]),
  /** The other files that the inputs led to, kept for their hashes. */
  dependencies: z.array(assetRefSchema).default([]),
  /** A screenshot of the game, drawn under the sprites. */
  backdrop: assetRefSchema.optional(),
  techniques: z.array(z.string()).optional(),
  /** Profile ids. The first is the phone that the verdict speaks of. Empty: every profile. */
  gpus: z.array(z.string()).default([]),
  /** Profiles that travel with the preset. They take the place of built-in ones with the same id. */
  profiles: z.array(gpuProfileSchema).default([]),
  budget: budgetSchema,
  params: z.record(z.string(), z.unknown()).default({}),
  /** An engine's quality tiers. Each is a column of the comparison. */
  tiers: z.array(tierSchema).max(LIMITS.tiers).default([]),
  /** Paths of parameters that the user has set, which keep their value in `params` under every tier. */
  overrides: z.array(z.string()).default([]),
})

/** Complete: every default is filled in. */
export interface Preset extends Omit<z.infer<typeof presetSchema>, 'techniques' | 'params'> {
  techniques: string[]
  /** The scene's parameters, and each technique's under its id. */
  params: ViewParams & Record<string, unknown>
}

export const paramSchemas = Object.fromEntries(
  Object.entries(sceneKinds).map(([name, { params, techniques }]) => [
    name,
    params.extend(Object.fromEntries(techniques.map(({ id, params: own }) => [id, own]))),
  ]),
) as Record<SceneName, z.ZodObject>

function check<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value, { reportInput: true })
  if (!result.success) throw new InputError(explainIssue(result.error.issues[0]))
  return result.data
}

/** All of a scene's, but `mixed` only once some object names a technique: until then it would repeat another. */
export function defaultTechniques(scene: SceneName, params: Preset['params']): string[] {
  const objects = Object.values((params.objects ?? {}) as Record<string, { technique?: string }>)
  const mixes = objects.some(({ technique }) => technique !== undefined)
  return sceneKinds[scene].techniques.map(({ id }) => id).filter((id) => mixes || id !== 'mixed')
}

/** Validates a preset and fills in its defaults. */
export function parsePreset(value: unknown): Preset {
  const preset = check(presetSchema, value)
  const known = sceneKinds[preset.scene].techniques.map(({ id }) => id)
  const params = check(paramSchemas[preset.scene], preset.params) as Preset['params']
  const techniques = [...new Set(preset.techniques ?? defaultTechniques(preset.scene, params))]
  const unknown = techniques.find((id) => !known.includes(id))
  if (unknown !== undefined || techniques.length === 0) {
    const cause = unknown === undefined ? 'no technique is named' : `"${unknown}" is no technique for ${preset.scene}`
    throw new InputError(`${cause}; choose from ${known.join(', ')}`)
  }
  return { ...preset, techniques, params }
}

export function defaultPreset(scene: SceneName): Preset {
  return parsePreset({ version: 1, scene })
}
