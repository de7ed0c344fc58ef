import { garden } from '../garden/garden.ts'
import { sprites } from '../sprites/sprites.ts'
import type { SceneKind } from './kind.ts'

export type SceneName = 'sprites' | 'garden'

export const sceneKinds: Record<SceneName, SceneKind> = { sprites, garden }
