/** What a sprite technique says of itself, beyond what every technique does. */
import type { Finding, Patch } from '../../../base/finding.ts'
import type { SpriteScene } from '../../../scene/sprite-scene.ts'
import { axisOf, formatsOf, type SearchSpace } from '../search-space.ts'
import type { Technique } from '../technique.ts'
import { makingPaddedAtlas } from './gpu-atlas.ts'
import type { Reach } from './reach.ts'

export interface SpriteTechnique<Params = unknown> extends Technique<SpriteScene, Params> {
  /** How far its lookups go from a frame, at every scale in the scene. */
  reach(scene: SpriteScene, params: Params): Reach
  /**
   * What it draws from. `padded`, the default, has room made for its reach. `as-is` is the artist's own pages and quads
   * with straight alpha, so colour under zero alpha shows. `painted` is an atlas that it makes for itself.
   */
  atlas?: 'padded' | 'as-is' | 'painted'
  /** Why it takes a draw call or more for each sprite, for the doctor. Undefined where it batches. */
  batchBreak?(params: Params): { code: string; cause: string; fix: NonNullable<Finding['fix']> } | undefined
}

/** Unless it says otherwise, it is prepared by padding the atlas for its reach. */
export function spriteTechnique<Params>(definition: SpriteTechnique<Params>): SpriteTechnique<Params> {
  return {
    prepare: (scene, params) => makingPaddedAtlas(scene, definition.reach(scene, params)).steps(),
    ...definition,
  }
}

/** The technique's own settings, then the atlas's filter, in each texture format. */
export function spriteSpace(scene: SpriteScene, axes: Patch[][], ladder: Patch[] = [{}]): SearchSpace {
  const filter = axisOf('atlas.filter', scene.filter, ['trilinear', 'bilinear'])
  return { axes: [...axes, filter], ladder, formats: formatsOf(scene.view) }
}
