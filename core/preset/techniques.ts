import { multiPass } from '../techniques/multi-pass/multi-pass.ts'
import { none } from '../techniques/none/sprites.ts'
import { onePassArticle } from '../techniques/one-pass-article/one-pass-article.ts'
import { onePassTight } from '../techniques/one-pass-tight/one-pass-tight.ts'
import { onePass } from '../techniques/one-pass/one-pass.ts'
import { preBaked } from '../techniques/pre-baked/pre-baked.ts'
import type { SpriteTechnique } from '../techniques/shared/sprite/materials.ts'
import { twoDraw } from '../techniques/two-draw/two-draw.ts'

export const spriteTechniques: SpriteTechnique[] = [
  none,
  preBaked,
  multiPass,
  twoDraw,
  onePass,
  onePassArticle,
  onePassTight,
]
