import { z } from 'zod'
import type { Finding } from '../../base/finding.ts'
import type { Atlas } from '../../scene/atlas.ts'
import type { Model } from '../../scene/model.ts'
import type { Need } from '../../scene/needs.ts'

/** The parameter that makes a scene larger, for the tuner to find how large a scene a shadow fits. */
export interface SceneSize {
  path: string
  unit: 'tiles' | 'sprites'
  min: number
  start: number
  max: number
}

/** What a kind of scene says of itself: its parameters, and how to build it from them. */
export interface SceneBuilder<Scene, Params> {
  /** Extends `viewParams`. */
  params: z.ZodObject & z.ZodType<Params>
  /** The parameters that name parts of the art or follow its shape, and so mean nothing with other art. */
  artParams: string[]
  /** Those that the window offers for it. */
  needs: Need[]
  /** The scene at a moment. Comparisons draw second 0. Called for every frame of the live picture. */
  build(params: Params, art: Atlas | null, seconds: number, model?: Model | null): Scene
  /** What holds whichever technique draws the scene. */
  review(scene: Scene): Finding[]
  /** The needs that its own settings show, whether or not they were asked for. */
  impliedNeeds?(scene: Scene): Need[]
  /** Undefined where these parameters fix its size. */
  sizeOf?(params: Params): SceneSize | undefined
}
