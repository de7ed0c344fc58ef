import { garden } from '../scenes/garden/garden.ts'
import { model } from '../scenes/level/level.ts'
import type { SceneKind } from '../scenes/shared/scene-builder.ts'
import { sprites } from '../scenes/sprites/sprites.ts'

export type SceneName = 'sprites' | 'garden' | 'model'

export const sceneKinds: Record<SceneName, SceneKind> = { sprites, garden, model }
