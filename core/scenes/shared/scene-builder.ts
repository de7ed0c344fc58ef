import { z } from 'zod'
import type { Finding } from '../../base/finding.ts'
import type { Atlas } from '../../scene/atlas.ts'
import type { Model } from '../../scene/model.ts'
import type { Need } from '../../scene/needs.ts'

/** The parameter that sets a scene's size. The tuner varies it to find the largest scene that fits the budget. */
export interface SceneSize {
  path: string
  unit: 'tiles' | 'sprites'
  min: number
  start: number
  max: number
}

/** The interface of a kind of scene: its parameters, and how to build it from them. */
export interface SceneBuilder<Scene, Params> {
  /** Extends `viewParams`. */
  params: z.ZodObject & z.ZodType<Params>
  /** The parameters that name parts of the art or follow its shape, and so mean nothing with other art. */
  artParams: string[]
  /** The needs that the window lets the user choose for this kind of scene. */
  needs: Need[]
  /** The scene at a moment. Comparisons draw second 0. Called for every frame of the live picture. */
  build(params: Params, art: Atlas | null, seconds: number, model?: Model | null): Scene
  /** The findings that apply whichever technique draws the scene. */
  review(scene: Scene): Finding[]
  /** The needs that its own settings show, whether or not they were asked for. */
  impliedNeeds?(scene: Scene): Need[]
  /** Undefined where these parameters fix its size. */
  sizeOf?(params: Params): SceneSize | undefined
}
