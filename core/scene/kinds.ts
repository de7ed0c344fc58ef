import { garden } from '../garden/garden.ts'
import { model } from '../model/model.ts'
import { sprites } from '../sprites/sprites.ts'
import type { SceneKind } from './kind.ts'

export type SceneName = 'sprites' | 'garden' | 'model'

export const sceneKinds: Record<SceneName, SceneKind> = { sprites, garden, model }
