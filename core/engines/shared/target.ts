/** The interface that an engine, or plain GLSL, implements to be the target of an export. */
import type { ColorSpace } from '../../base/color.ts'
import type { OutputFile } from '../../base/output-file.ts'
import type { Filter } from '../../frame/pass.ts'
import type { Engine } from './engine.ts'
import type { DecalRecipe, GroundRecipe, SpriteRecipe } from './recipes.ts'
import type { SettingsWriter } from './settings-writer.ts'

/** What one technique needs in one engine. The README is made from all but `files`. */
export interface ExportFiles {
  files: OutputFile[]
  steps: string[]
  /** The README's tables, by heading. The first row of each names the columns. */
  tables?: Record<string, string[][]>
  /** Where the engine's picture or cost will differ from the preview's. */
  notes: string[]
}

/** How a texture must be imported for the picture to be the previewed one. */
export interface TextureNeeds {
  /** Its alpha is a growth mask, and not transparency. */
  isMask: boolean
  /** Colour must be spread under transparent texels, which keeps straight alpha from fringing when it is filtered. */
  spreadsColor: boolean
  mipmaps: boolean
  /** Trilinear only if there are mipmaps. */
  filter: Filter
  colorSpace: ColorSpace
}

/** The sRGB setting of a texture that holds art and a mask. */
export const MASK_SRGB = 'On, for the art. It leaves alpha alone; a mask in a texture of its own needs it off'

export function onOff(isOn: boolean): string {
  return isOn ? 'On' : 'Off'
}

export interface ExportTarget {
  title: string
  /** Whose settings it writes, and how. Plain GLSL has none. */
  settings?: { engine: Engine; writer: SettingsWriter }
  sprite(recipe: SpriteRecipe): ExportFiles
  /** Set where its sprite shader reads past a frame's box. Gives the transparent texels that a frame then needs. */
  unboundedPadding?(recipe: SpriteRecipe): number
  /** It draws a sprite and the shadow quads behind it from one material, in one batch. */
  batchesCopies: boolean
  /** It draws a sprite's outline mesh, where the recipe has one. */
  drawsOutlines: boolean
  ground(recipe: GroundRecipe): ExportFiles
  decal(recipe: DecalRecipe): ExportFiles
  /** A material can write the stencil, which planar shadows need. */
  hasStencil: boolean
  /** Rows of a setting's name and its value. */
  importSettings(needs: TextureNeeds): string[][]
  /** How to bake a level's shadows with the engine's own tools. */
  howToBake: string
}
