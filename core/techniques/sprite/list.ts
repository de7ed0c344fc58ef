import type { SpriteScene } from '../../scene/sprite-scene.ts'
import type { Technique } from '../technique.ts'
import { multiPass } from './multi-pass.ts'
import { none } from './none.ts'
import { onePassArticle } from './one-pass-article.ts'
import { onePass } from './one-pass.ts'
import { preBaked } from './pre-baked.ts'
import { twoDraw } from './two-draw.ts'

export const spriteTechniques: Technique<SpriteScene>[] = [none, preBaked, multiPass, twoDraw, onePass, onePassArticle]
