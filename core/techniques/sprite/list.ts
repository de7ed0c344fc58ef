import type { SpriteTechnique } from './materials.ts'
import { multiPass } from './multi-pass.ts'
import { none } from './none.ts'
import { onePassArticle } from './one-pass-article.ts'
import { onePassTight } from './one-pass-tight.ts'
import { onePass } from './one-pass.ts'
import { preBaked } from './pre-baked.ts'
import { twoDraw } from './two-draw.ts'

export const spriteTechniques: SpriteTechnique[] = [
  none,
  preBaked,
  multiPass,
  twoDraw,
  onePass,
  onePassArticle,
  onePassTight,
]
