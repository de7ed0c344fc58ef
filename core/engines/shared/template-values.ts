import { decimal, decimals, inLanguage, type Language } from './code.ts'
import type { DecalRecipe, GroundRecipe, Lookups, SpriteRecipe } from './recipes.ts'

export function glslLookups(sampler: string): Lookups {
  return { plain: (uv) => `texture2D(${sampler}, ${uv})`, atLevel: (uv) => `texture2DLodEXT(${sampler}, ${uv}, level)` }
}

/** What every engine's sprite templates are filled with. */
export function spriteValues(
  recipe: SpriteRecipe,
  language: Language,
  lookups: Lookups,
): Record<string, string | boolean> {
  return {
    id: recipe.id,
    isShared: recipe.quads === 'shared',
    isBehind: recipe.quads === 'behind',
    isFixed: recipe.quads === 'fixed',
    isTight: recipe.outlines !== undefined,
    level: decimal(recipe.level),
    cell: decimal(recipe.cell),
    edge: decimal(recipe.edgeTexels),
    margin: decimal(recipe.marginTexels),
    functions: inLanguage(language, recipe.functions.join('\n\n')),
    body: inLanguage(language, recipe.body(lookups).join('\n')),
  }
}

/** What every engine's ground templates are filled with. `lookup` opens a call that takes the UVs last. */
export function groundValues(recipe: GroundRecipe, language: Language, lookup: string): Record<string, string> {
  return {
    vertexFunctions: inLanguage(language, recipe.vertexFunctions.join('\n\n')),
    vertexBody: inLanguage(language, recipe.vertexBody.join('\n')),
    fragmentFunctions: inLanguage(language, recipe.fragmentFunctions.join('\n\n')),
    fragmentBody: inLanguage(language, recipe.fragmentBody((uv) => `${lookup}, ${uv})`).join('\n')),
    shift: decimals(recipe.crops[0].shift),
    sway: decimal(recipe.scene.foliage.sway),
    growth: decimal(recipe.scene.foliage.growth),
  }
}

/** What every engine's decal templates are filled with. */
export function decalValues(
  { shape, plane, functions }: DecalRecipe,
  language: Language,
): Record<string, string | boolean> {
  return {
    id: shape,
    isBlob: shape === 'blob',
    groundHeight: decimal(plane?.height ?? 0),
    lowestSun: decimal(plane?.lowestSun ?? 0),
    functions: inLanguage(language, functions.join('\n\n')),
  }
}
