/** The JSON Schema that editors check and complete presets with. */
import { z } from 'zod'
import { paramSchemas, PRESET_VERSION, presetSchema } from './preset.ts'
import { SCENE_NAMES, techniqueIdsOf } from './scene-kinds.ts'

/** What only the window's controls read. Strict validators refuse keywords that they do not know. */
const CONTROL_KEYS = ['section', 'unit', 'step', 'slider', 'nullLabel']

function convert(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  const converted = z.toJSONSchema(schema, {
    io: 'input',
    override: ({ jsonSchema }) => {
      if (typeof jsonSchema.unit === 'string') jsonSchema.description += ` In ${jsonSchema.unit}.`
      for (const key of CONTROL_KEYS) delete jsonSchema[key]
    },
  })
  delete converted.$schema
  return converted
}

export function presetJsonSchema(): object {
  const byScene = SCENE_NAMES.map((scene) => ({
    if: { properties: { scene: { const: scene } }, required: ['scene'] },
    // oxlint-disable-next-line unicorn/no-thenable -- JSON Schema's own keyword
    then: {
      properties: {
        techniques: { type: 'array', minItems: 1, items: { enum: techniqueIdsOf(scene) } },
        params: convert(paramSchemas[scene]),
      },
    },
  }))
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: `Shadowbench preset, version ${PRESET_VERSION}`,
    ...convert(presetSchema),
    allOf: byScene,
  }
}
