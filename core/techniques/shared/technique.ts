import type { z } from 'zod'
import type { Finding } from '../../base/finding.ts'
import type { Steps } from '../../base/steps.ts'
import type { Pass } from '../../frame/pass.ts'
import type { ShadowMapSummary } from '../../run/run.ts'

/** A way to draw a scene's shadows. Its own parameters are set as `<id>.<name>`. */
export interface Technique<Scene, Params = unknown> {
  id: string
  title: string
  /** What it does and what it gives up, in a sentence or two. */
  summary: string
  /** Declared with `group`. */
  params: z.ZodType<Params>
  /** One frame. Called for every frame of the live picture, so anything slow is cached. */
  plan(scene: Scene, params: Params): Pass[]
  /** Fills those caches a little at a time, so that the window can answer. `plan` does whatever is left. */
  prepare?(scene: Scene, params: Params): Steps
  /** Each light's shadow map, for a technique that has any. */
  shadowMaps?(scene: Scene): ShadowMapSummary[]
  /** What the user should know about this picture. A warning keeps the technique from being recommended. */
  review?(scene: Scene, params: Params): Finding[]
}

/** Only there to infer the parameters' type from their schema. */
export function technique<Scene, Params>(definition: Technique<Scene, Params>): Technique<Scene, Params> {
  return definition
}
