/** The kinds of scene. Test `kind` to get at what only one of them has. */
import type { SpriteScene } from '../scene/sprite-scene.ts'
import type { GardenScene } from './garden/garden.ts'
import type { GardenParams } from './garden/params.ts'
import type { LevelScene } from './level/level.ts'
import type { LevelParams } from './level/params.ts'
import type { SpriteParams } from './sprites/params.ts'

export type Scene = SpriteScene | GardenScene | LevelScene

/** As a preset names it. A level goes by `model`, after the file that it comes from. */
export type SceneName = Scene['kind']

export interface ParamsByScene {
  sprites: SpriteParams
  garden: GardenParams
  model: LevelParams
}

/** Each technique's own parameters lie beside these, under its id. */
export type SceneParams = ParamsByScene[SceneName]
