/** Collects the search spaces of a scene's techniques. */
import { isShadowless } from '../../forward/rules.ts'
import { sceneKinds } from '../../preset/scene-kinds.ts'
import { NEEDS, type Need } from '../../scene/needs.ts'
import type { Scene } from '../../scenes/scene.ts'
import { formatsOf, type SearchSpace } from '../../techniques/shared/search-space.ts'
import { BASELINE } from '../../techniques/shared/technique.ts'
import type { TechniqueSpace } from './choice.ts'

export interface RuledOut {
  technique: string
  reason: string
}

/** The needs that were asked for, and those that the scene's settings imply. */
export function needsOf(scene: Scene, asked: Need[]): Need[] {
  const implied = sceneKinds[scene.kind].impliedNeeds?.(scene) ?? []
  return NEEDS.filter((need) => asked.includes(need) || implied.includes(need))
}

/**
 * The spaces of the `named` techniques, or else of all. A named technique is either searched or ruled out with a
 * reason.
 */
export function spacesOf(
  scene: Scene,
  needs: Need[],
  named?: string[],
): { spaces: TechniqueSpace[]; ruledOut: RuledOut[] } {
  const [spaces, ruledOut]: [TechniqueSpace[], RuledOut[]] = [[], []]
  const asItIsSet: SearchSpace = { axes: [], ladder: [{}], formats: formatsOf(scene.view) }
  const noShadow =
    scene.kind !== 'sprites' && isShadowless(scene) ? 'No light in this level casts a shadow.' : undefined
  for (const { id, cannotFollow, search } of sceneKinds[scene.kind].techniques) {
    if (id === BASELINE || (named && !named.includes(id))) continue
    const unmet = needs.map((need) => cannotFollow?.[need]).find(Boolean)
    const offered = noShadow ?? unmet ?? search?.spaces(scene, needs) ?? [asItIsSet]
    if (typeof offered !== 'string') spaces.push(...offered.map((space) => ({ ...space, technique: id })))
    else if (noShadow || unmet || named) ruledOut.push({ technique: id, reason: offered })
  }
  return { spaces, ruledOut }
}
