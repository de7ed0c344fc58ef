/** The techniques of each kind of scene, in the order that they are shown. A new technique is added here. */
import type { GardenScene } from '../scenes/garden/garden.ts'
import type { LevelScene } from '../scenes/level/level.ts'
import { bakedGrowthMask } from '../techniques/baked-growth-mask/baked-growth-mask.ts'
import { bakedShadowMask } from '../techniques/baked-shadow-mask/baked-shadow-mask.ts'
import { blob } from '../techniques/blob/blob.ts'
import { mixedGarden, mixedLevel } from '../techniques/mixed/mixed.ts'
import { multiPass } from '../techniques/multi-pass/multi-pass.ts'
import { noMeshShadows } from '../techniques/none/meshes.ts'
import { noSpriteShadows } from '../techniques/none/sprites.ts'
import { onePassArticle } from '../techniques/one-pass-article/one-pass-article.ts'
import { onePassTight } from '../techniques/one-pass-tight/one-pass-tight.ts'
import { onePass } from '../techniques/one-pass/one-pass.ts'
import { planar } from '../techniques/planar/planar.ts'
import { preBaked } from '../techniques/pre-baked/pre-baked.ts'
import { realTime } from '../techniques/real-time/real-time.ts'
import type { SpriteTechnique } from '../techniques/shared/sprite/sprite-technique.ts'
import type { Technique } from '../techniques/shared/technique.ts'
import { twoDraw } from '../techniques/two-draw/two-draw.ts'

export const spriteTechniques: SpriteTechnique[] = [
  noSpriteShadows,
  preBaked,
  multiPass,
  twoDraw,
  onePass,
  onePassArticle,
  onePassTight,
]

export const gardenTechniques: Technique<GardenScene>[] = [
  noMeshShadows,
  bakedGrowthMask,
  realTime,
  blob,
  planar,
  mixedGarden,
]

export const levelTechniques: Technique<LevelScene>[] = [
  noMeshShadows,
  bakedShadowMask,
  realTime,
  blob,
  planar,
  mixedLevel,
]

export function spriteTechniqueOf(id: string): SpriteTechnique {
  const found = spriteTechniques.find((technique) => technique.id === id)
  if (!found) throw new Error(`there is no sprite technique "${id}"`)
  return found
}
