import { setParams } from './params.ts'
import type { Preset } from './preset.ts'
import type { SceneName } from './scene-kinds.ts'

/** The parameters that name parts of the art or follow its shape, and so mean nothing with other art. */
export const ART_PARAMS: Record<SceneName, string[]> = {
  sprites: ['sprite', 'layout'],
  garden: ['plant.sections'],
  model: ['camera', 'lights', 'objects', 'ground'],
}

export function forOtherArt(preset: Preset): Preset {
  return setParams(preset, Object.fromEntries(ART_PARAMS[preset.scene].map((path) => [path, undefined])))
}
