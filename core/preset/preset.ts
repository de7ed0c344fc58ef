/** A preset is everything that decides a comparison, as JSON. */
import { z } from 'zod'
import { checked, refuseNewer } from '../base/checked.ts'
import { InputError } from '../base/errors.ts'
import { LIMITS } from '../base/limits.ts'
import { didYouMean } from '../base/nearest.ts'
import { gpuProfileSchema } from '../cost/profile.ts'
import { tierSchema } from '../engines/shared/tier.ts'
import { budgetSchema } from '../params/budget.ts'
import type { ParamsByScene, SceneName, SceneParams } from '../scenes/scene.ts'
import { assetRefSchema } from './asset.ts'
import { SCENE_NAMES, sceneKinds, techniqueIdsOf, type SceneKind } from './scene-kinds.ts'

export const PRESET_VERSION = 1

export const presetSchema = z.strictObject({
  $schema: z.string().optional().describe('For editors. It is never fetched.'),
  version: z.literal(PRESET_VERSION),
  name: z.string().trim().normalize().min(1).max(100).optional(),
  description: z.string().max(1000).optional(),
  scene: z.enum(SCENE_NAMES),
  inputs: z.array(assetRefSchema).default([]).describe('Empty for the built-in art.'),
  dependencies: z
    .array(assetRefSchema)
    .default([])
    .describe('The other files that the inputs led to, kept for their hashes.'),
  backdrop: assetRefSchema.optional().describe('A screenshot of the game, drawn under the sprites.'),
  hasMovers: z
    .literal(true)
    .optional()
    .describe('Set when a level is opened in which a caster moves. A mix is then among the default techniques.'),
  techniques: z.array(z.string()).optional(),
  gpus: z
    .array(z.string())
    .default([])
    .describe('Profile ids. The first is the phone that the verdict speaks of. Empty: every profile.'),
  profiles: z
    .array(gpuProfileSchema)
    .default([])
    .describe('Profiles that travel with the preset. They take the place of built-in ones with the same id.'),
  budget: budgetSchema,
  params: z.record(z.string(), z.unknown()).default({}),
  tiers: z
    .array(tierSchema)
    .max(LIMITS.tiers)
    .default([])
    .describe("An engine's quality tiers. Each is a column of the comparison."),
  overrides: z
    .array(z.string())
    .default([])
    .describe('Paths of parameters that the user has set, which keep their value in params under every tier.'),
})

export interface PresetOf<Name extends SceneName> extends Omit<
  z.infer<typeof presetSchema>,
  '$schema' | 'techniques' | 'params'
> {
  scene: Name
  techniques: string[]
  params: ParamsByScene[Name]
}

/** A preset with every default filled in. Testing `scene` narrows the type of `params`. */
export type Preset = { [Name in SceneName]: PresetOf<Name> }[SceneName]

/** A technique's parameters lie under its id, which must therefore differ from every other name there. */
function withTechniqueParams({ params, techniques }: SceneKind): z.ZodObject {
  const names = [...Object.keys(params.shape), ...techniques.map(({ id }) => id)]
  const taken = names.find((name, index) => names.indexOf(name) !== index)
  if (taken !== undefined) throw new Error(`the technique id "${taken}" is taken by a parameter or another technique`)
  return params.extend(Object.fromEntries(techniques.map(({ id, params: own }) => [id, own])))
}

export const paramSchemas = Object.fromEntries(
  SCENE_NAMES.map((name) => [name, withTechniqueParams(sceneKinds[name])]),
) as Record<SceneName, z.ZodObject>

/** All of a scene's techniques. A per-object one is included only once some object moves or names a technique. */
function defaultTechniques({ scene, hasMovers }: Pick<Preset, 'scene' | 'hasMovers'>, params: SceneParams): string[] {
  const objects = 'objects' in params ? Object.values(params.objects) : []
  const mixes = hasMovers || objects.some((own) => own.technique !== undefined || ('moves' in own && own.moves))
  return sceneKinds[scene].techniques.filter(({ isPerObject }) => mixes || !isPerObject).map(({ id }) => id)
}

/** False while its list of techniques is still the default one. */
export function hasChosenTechniques(preset: Preset): boolean {
  return preset.techniques.join() !== defaultTechniques(preset, preset.params).join()
}

/** Validates a preset and fills in its defaults. */
export function parsePreset(value: unknown): Preset {
  refuseNewer(value, PRESET_VERSION)
  const { $schema: _schema, ...preset } = checked(presetSchema, value)
  const known = techniqueIdsOf(preset.scene)
  const params = checked(paramSchemas[preset.scene], preset.params) as Preset['params']
  const techniques = [...new Set(preset.techniques ?? defaultTechniques(preset, params))]
  const unknown = techniques.find((id) => !known.includes(id))
  if (unknown !== undefined || techniques.length === 0) {
    const cause =
      unknown === undefined
        ? 'no technique is named'
        : `"${unknown}" is no technique for ${preset.scene}${didYouMean(unknown, known)}`
    throw new InputError(`${cause}; choose from ${known.join(', ')}`)
  }
  // In the declared order whatever was given, so that files diff well.
  const whole: Record<string, unknown> = { ...preset, techniques, params }
  const keys = Object.keys(presetSchema.shape).filter((key) => whole[key] !== undefined)
  return Object.fromEntries(keys.map((key) => [key, whole[key]])) as unknown as Preset
}

export function defaultPreset(scene: SceneName): Preset {
  return parsePreset({ version: 1, scene })
}
