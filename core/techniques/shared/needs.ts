/** What a game needs of its shadows that one still picture cannot show. */
import { isMover } from '../../forward/cached-maps.ts'
import type { SceneName } from '../../preset/scene-kinds.ts'
import type { MeshScene, SceneObject } from '../../scene/mesh-scene.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { castersAmong } from './mesh/layer.ts'

export const NEEDS = ['light-moves', 'sprites-turn', 'objects-move'] as const
export type Need = (typeof NEEDS)[number]

const RULED_OUT: Record<Need, Record<string, string | undefined>> = {
  'light-moves': {
    'pre-baked': 'A painted shadow cannot follow a moving light.',
    baked: 'A baked shadow cannot follow a moving light.',
  },
  'sprites-turn': { 'pre-baked': 'A painted shadow turns and flips with its sprite.' },
  'objects-move': { baked: 'A baked shadow stays behind when its caster moves.' },
}

/** The casters for which the artist has named a live technique. */
export function moversOf({ objects }: MeshScene): SceneObject[] {
  return castersAmong(objects).filter(isMover)
}

/** Those that were asked for, and those that the scene's own settings show. */
export function needsOf(name: SceneName, scene: unknown, asked: Need[]): Need[] {
  const changes = name === 'sprites' ? (scene as SpriteScene).changes : undefined
  const implied: Record<Need, boolean | undefined> = {
    'light-moves': changes?.light,
    'sprites-turn': changes && (changes.turn || changes.flip),
    'objects-move': name === 'model' && moversOf(scene as MeshScene).length > 0,
  }
  return NEEDS.filter((need) => asked.includes(need) || implied[need])
}

export function whyRuledOut(technique: string, needs: Need[]): string | undefined {
  return needs.map((need) => RULED_OUT[need][technique]).find(Boolean)
}
