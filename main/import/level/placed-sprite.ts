/** What an engine's 2D reader hands to `buildLayout`. */
import type { ReadonlyMat2d } from 'gl-matrix'
import type { Rect } from '../../../core/base/image.ts'
import type { Vec2 } from '../../../core/base/vectors.ts'
import type { AtlasPage } from '../../../core/scene/atlas.ts'
import type { SpriteParams } from '../../../core/scenes/sprites/params.ts'

export interface PlacedSprite {
  /** The object's name. It need not be unique. */
  name: string
  /** An image file's absolute path, or a texture that the engine makes. Sprites that share one give the same object. */
  image: string | AtlasPage
  /** The part that is drawn, in texels from the top left. By default it is the whole image. */
  region?: Rect | ((image: Rect) => Rect)
  /** Where the region passes the image's edges, the image repeats. Otherwise it is cut off there. */
  repeats?: boolean
  /** The name that the engine has for the region. */
  frameName?: string
  /** The sprite's origin, as a share of the region from its top left. */
  pivot: Vec2
  /** From texels, right and down from the pivot. A flip is a negative scale. */
  worldFromSprite: ReadonlyMat2d
  /** Red, green and blue in sRGB, and alpha, each from 0 to 1. */
  tint?: number[]
  /** It is point filtered, as pixel art is. */
  nearest?: boolean
  /** A cell of a tile map or a piece of a backdrop, which casts no shadow. */
  isScenery?: boolean
}

export interface CameraView {
  /** To units of the view, right and down from its top left corner. */
  viewFromWorld: ReadonlyMat2d
  /** In units of the view. */
  size: Vec2
  /** Which sides stay wholly in view on a screen of another shape. */
  keep: SpriteParams['layoutView']['keep']
  /** As `#rrggbb`. */
  background: string
  /** The size of the frame, if the game draws at its own and not at the phone's. */
  screen?: Vec2
}
