import garden from '../../presets/garden.json'
import lights from '../../presets/lights.json'
import sprites from '../../presets/sprites.json'
import { parsePreset, type Preset } from './preset.ts'

const BUILT_IN = { sprites, garden, lights }

export type BuiltInName = keyof typeof BUILT_IN

export function isBuiltIn(name: string): name is BuiltInName {
  return Object.hasOwn(BUILT_IN, name)
}

export function builtInPreset(name: BuiltInName): Preset {
  return parsePreset(BUILT_IN[name])
}
