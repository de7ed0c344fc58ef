/** The kinds of scene that a preset can name, each with the techniques that can draw it. */
import type { ViewParams } from '../params/view.ts'
import { garden } from '../scenes/garden/garden.ts'
import { level } from '../scenes/level/level.ts'
import type { ParamsByScene, Scene, SceneName, SceneParams } from '../scenes/scene.ts'
import type { SceneBuilder } from '../scenes/shared/scene-builder.ts'
import { sprites } from '../scenes/sprites/sprites.ts'
import { bakedGrowthMask } from '../techniques/baked-growth-mask/baked-growth-mask.ts'
import { onePass } from '../techniques/one-pass/one-pass.ts'
import { realTime } from '../techniques/real-time/real-time.ts'
import type { Technique } from '../techniques/shared/technique.ts'
import { gardenTechniques, levelTechniques, spriteTechniques } from './techniques.ts'

export interface SceneKind<Built = Scene, Params = SceneParams> extends SceneBuilder<Built, Params> {
  /** The baseline comes first. */
  techniques: Technique<Built>[]
  /** The id of the one that is exported, baked for or checked where the user has chosen none. */
  usualTechnique: string
}

/** This type makes the compiler check each kind's parameters and techniques against its own type of scene. */
const checkedKinds: { [Name in SceneName]: SceneKind<Extract<Scene, { kind: Name }>, ParamsByScene[Name]> } = {
  sprites: { ...sprites, techniques: spriteTechniques, usualTechnique: onePass.id },
  garden: { ...garden, techniques: gardenTechniques, usualTechnique: bakedGrowthMask.id },
  model: { ...level, techniques: levelTechniques, usualTechnique: realTime.id },
}

export const sceneKinds: Record<SceneName, SceneKind> = checkedKinds

export const SCENE_NAMES = Object.keys(sceneKinds) as SceneName[]

export function techniqueIdsOf(scene: SceneName): string[] {
  return sceneKinds[scene].techniques.map(({ id }) => id)
}

export function techniqueOf(scene: SceneName, id: string): Technique<Scene> {
  const found = sceneKinds[scene].techniques.find((technique) => technique.id === id)
  if (!found) throw new Error(`${scene} has no technique "${id}"`)
  return found
}

/** A technique's own parameters, which only it knows the type of. */
export function techniqueParams(params: ViewParams, id: string): unknown {
  return Reflect.get(params, id)
}
