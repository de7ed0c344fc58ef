import type { z } from 'zod'
import type { Finding } from '../../base/finding.ts'
import type { Atlas } from '../../scene/atlas.ts'
import type { Model } from '../../scene/model.ts'
import type { Technique } from '../../techniques/shared/technique.ts'

/** A kind of scene that a preset can name: its parameters, how to build it, and the techniques that can draw it. */
export interface SceneKind<Scene = unknown, Params = unknown> {
  /** Extends `viewParams`. */
  params: z.ZodObject & z.ZodType<Params>
  /** `none` comes first. */
  techniques: Technique<Scene>[]
  /** The scene at a moment. Comparisons draw second 0. Called for every frame of the live picture. */
  build(params: Params, art: Atlas | null, seconds: number, model?: Model | null): Scene
  /** What holds whichever technique draws the scene. */
  review?(scene: Scene): Finding[]
}
