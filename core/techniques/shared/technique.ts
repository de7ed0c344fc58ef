/** What a technique says of itself. The comparison, tuner, verdict, doctor, exports and menus ask it, and test no id. */
import { z } from 'zod'
import type { Finding } from '../../base/finding.ts'
import type { Steps } from '../../base/steps.ts'
import type { Saving } from '../../cost/savings.ts'
import type { Work } from '../../cost/support.ts'
import type { ShaderRecipe } from '../../engines/shared/recipes.ts'
import type { ExportTarget } from '../../engines/shared/target.ts'
import type { Pass } from '../../frame/pass.ts'
import type { Need } from '../../scene/needs.ts'
import type { ShadowMapSummary } from '../../scene/result.ts'
import type { SearchSpace, SettingWords } from './search-space.ts'

/** The id of the frame with no shadow, which every scene has and every cost is an extra over. */
export const BASELINE = 'none'

export function isBaseline({ technique }: { technique: string }): boolean {
  return technique === BASELINE
}

export interface TechniqueSearch<Scene> {
  /** Best-looking first. Text says why there is nothing to try in this scene. */
  spaces(scene: Scene, needs: Need[]): SearchSpace[] | string
  /** A parameter of its own that is not listed goes by its name and value. */
  words?: SettingWords
  /** Its parameters that resize a texture and leave the draws as they are, so that one count serves for all values. */
  sizePaths?: string[]
}

/** How a technique gets into an engine. */
export type TechniqueExport<Scene, Params> =
  /** Each target writes the recipe in its own language. */
  | { as: 'shader'; recipe(scene: Scene, params: Params): ShaderRecipe }
  /** The art, with its shadows painted in. */
  | { as: 'painted-atlas' }
  /** The engine's own shadow settings. */
  | { as: 'settings' }
  /** No files. `hint` is one sentence for a menu, and `advice` the steps, given the scene's techniques that do export. */
  | { as: 'by-hand'; hint: string; advice(params: Params, target: ExportTarget, exportable: string[]): string }

/** A way to draw a scene's shadows. Its own parameters are set as `<id>.<name>`. */
export interface Technique<Scene, Params = unknown> {
  id: string
  title: string
  /** What it does and what it gives up, in a sentence or two. */
  summary: string
  /** One of `COLORS`, for every pane, chart and report. */
  color: string
  /** Declared with `group`. */
  params: z.ZodType<Params>

  /** One frame. Called for every frame of the live picture, so anything slow is cached. */
  plan(scene: Scene, params: Params): Pass[]
  /** Fills those caches a little at a time, so that the window can answer. `plan` does whatever is left. */
  prepare?(scene: Scene, params: Params): Steps
  /** What the user should know about this picture. A warning keeps the technique from being recommended. */
  review?(scene: Scene, params: Params): Finding[]
  /** Each light's shadow map, for a technique that has any. */
  shadowMaps?(scene: Scene): ShadowMapSummary[]
  /** Passes that copy each of its masks into the alpha of a target, for the window to show. */
  maskViews?(scene: Scene): Pass[]

  /** Each need that it cannot meet, with the reason. It follows whatever is not listed. */
  cannotFollow?: Partial<Record<Need, string>>
  /** The quality tier alone decides its shadows, so it is compared once for each tier. */
  isTiered?: boolean
  /** Each object names how it casts. Until one does, it is left out of comparisons, where it would repeat another. */
  isPerObject?: boolean
  /** Its rank in a run without scores, higher being better. Absent where a scene's techniques all aim at one picture. */
  usualLooks?: number
  /** The id of a technique that is simpler to ship and draws the same, so this one must be clearly cheaper to win. */
  samePictureAs?: string
  /** It is there to be compared with and has its faults whatever the art, so its findings come last. */
  hasKnownFaults?: boolean

  /** Changes to its own parameters that would make this work cheaper. */
  savings?(params: Params, work: Work): Saving[]
  /** Absent: the tuner tries it as it is set. */
  search?: TechniqueSearch<Scene>
  export?: TechniqueExport<Scene, Params>
}
