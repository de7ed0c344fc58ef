/** Builds a sprite technique's export recipe: its tuned values, in texels and independent of any engine. */
import type { SpriteRecipe } from '../../../engines/shared/recipes.ts'
import { functionOf } from '../../../frame/glsl.ts'
import type { SpriteScene } from '../../../scene/sprite-scene.ts'
import { spriteLevel } from './blur.ts'
import helpers from './export-helpers.glsl?raw'
import type { ShadowLookup } from './reach.ts'

/** The part of a recipe that only the technique knows. */
export interface SpriteShader
  extends
    Pick<SpriteRecipe, 'quads' | 'functions' | 'body' | 'outlines'>,
    Partial<Pick<SpriteRecipe, 'copiesTexels' | 'edgeTexels' | 'notes'>> {
  lookup: ShadowLookup
}

/** GLSL that only an export needs, since the preview pads and premultiplies its atlas. */
export function exportHelper(name: 'premultiplied' | 'inBox'): string {
  return functionOf(helpers, name)
}

export function spriteRecipe(id: string, scene: SpriteScene, { lookup, ...shader }: SpriteShader): SpriteRecipe {
  const { color, opacity, restOffsetPx } = scene.shadow
  const cell = 2 ** Math.ceil(Math.max(lookup.level, spriteLevel(scene)))
  return {
    kind: 'sprite-shader',
    id,
    scene,
    shadowTint: { color, opacity, space: scene.view.colorSpace, ground: scene.view.background },
    offsetTexels: [restOffsetPx[0] / scene.scale, restOffsetPx[1] / scene.scale],
    copiesTexels: [[0, 0]],
    level: lookup.level,
    cell,
    marginTexels: cell / 2 + lookup.spreadTexels,
    edgeTexels: 2 ** Math.ceil(spriteLevel(scene)) / 2,
    // Snapping to the mip grid adds up to `cell - 1` texels, and a lookup at the box's edge touches whole cells beyond
    // it.
    paddingTexels: cell - 1 + cell * Math.ceil(1 + (2 * lookup.spreadTexels) / cell),
    notes: [],
    ...shader,
  }
}
