import cascades from '../../presets/cascades.json'
import dropShadow from '../../presets/drop-shadow.json'
import gardenWars from '../../presets/garden-wars.json'
import garden from '../../presets/garden.json'
import lights from '../../presets/lights.json'
import linearBlending from '../../presets/linear-blending.json'
import pixelLights from '../../presets/pixel-lights.json'
import softShadows from '../../presets/soft-shadows.json'
import sprites from '../../presets/sprites.json'
import tightAtlas from '../../presets/tight-atlas.json'
import { parsePreset, type Preset } from './preset.ts'

const BUILT_IN = {
  sprites,
  'drop-shadow': dropShadow,
  'soft-shadows': softShadows,
  'tight-atlas': tightAtlas,
  'linear-blending': linearBlending,
  garden,
  'garden-wars': gardenWars,
  lights,
  'pixel-lights': pixelLights,
  cascades,
}

export type BuiltInName = keyof typeof BUILT_IN

export const BUILT_IN_LESSONS = Object.entries(BUILT_IN).map(([id, { name, description, scene }]) => ({
  id: id as BuiltInName,
  name,
  description,
  scene,
}))

export function isBuiltIn(name: string): name is BuiltInName {
  return Object.hasOwn(BUILT_IN, name)
}

/**
 * Drops the name and description, which would otherwise be copied into runs and tuned presets that they no longer
 * describe.
 */
export function builtInPreset(name: BuiltInName): Preset {
  const { name: _name, description: _description, ...settings } = BUILT_IN[name]
  return parsePreset(settings)
}
