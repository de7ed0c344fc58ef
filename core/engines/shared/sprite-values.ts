import type { Lookups, Recipe } from '../../techniques/shared/sprite/shader-recipe.ts'
import { decimal, inLanguage, type Language } from './code.ts'

export function glslLookups(sampler: string): Lookups {
  return { plain: (uv) => `texture2D(${sampler}, ${uv})`, atLevel: (uv) => `texture2DLodEXT(${sampler}, ${uv}, level)` }
}

/** What every engine's sprite templates are filled with. */
export function spriteValues(recipe: Recipe, language: Language, lookups: Lookups): Record<string, string | boolean> {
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
