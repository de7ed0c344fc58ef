/** The meshes of `one-pass-tight`: where a sprite and its shadow can show, and where the sprite hides all behind it. */
import { areaOf, grown, moved, pointBox, union, type Box } from '../../base/box.ts'
import { perObject } from '../../base/cache.ts'
import { pagePoint, type Frame } from '../../scene/atlas.ts'
import type { SpriteScene, Vec2 } from '../../scene/sprite-scene.ts'
import type { Placed, Sheet } from '../shared/sprite/gpu-atlas.ts'
import type { Quad } from '../shared/sprite/quads.ts'
import { pageVector, type Reach } from '../shared/sprite/reach.ts'
import { around, cornersOf, inkOctagon, polygonArea, silhouetteOf, swept, TRIANGLES, type Octagon } from './outline.ts'

/** About what one more vertex and triangle cost, in pixels of fill. An estimate. */
const LEAST_CUT_PX = 32
/** A core is four more vertices, and the pixels along its edges are shaded twice. An estimate. */
const LEAST_CORE_PX = 12 * 12

/** On an H100 at 1080p, clearing depth takes 0.17 ms. Blending one screen of sprites takes an estimated 0.2 ms. */
const CLEAR_IN_SCREENS = 0.85
/** There, writing depth also halves the fill rate. */
const CORE_PIXEL_COST = 2

const inkOctagons = perObject<Placed, Map<number, Octagon | null>>(() => new Map())

function filtered(octagon: Octagon, apron: number, offset: Vec2 = [0, 0]): Octagon {
  return swept(octagon, grown(pointBox(offset), apron))
}

/** The part of a one-pass quad in which either lookup can find anything. None for a frame with nothing visible. */
export function outlineOf(scene: SpriteScene, sheet: Sheet, quad: Quad, reach: Reach): Vec2[] {
  const { sprite, box, shadowOffset } = quad
  const placed = sheet.placed[sprite.frame]
  const known = inkOctagons(placed)
  const inkAt = (cell: number): Octagon | null => {
    if (!known.has(cell)) known.set(cell, inkOctagon(silhouetteOf(scene.atlas, sprite.frame), placed.frame.rect, cell))
    return known.get(cell)!
  }
  const ink = inkAt(reach.spriteCell)
  if (!ink) return []
  const art = filtered(ink, reach.spriteApron + reach.slack)
  const { shadow } = reach
  const both =
    shadow && sprite.casts ? around(art, filtered(inkAt(shadow.cell)!, shadow.apron + reach.slack, shadowOffset)) : art
  return cornersOf(both, box, LEAST_CUT_PX / sprite.scale ** 2)
}

function worthDrawing(core: Box, scale: number): Box | null {
  return core.right > core.left && core.bottom > core.top && areaOf(core) * scale ** 2 >= LEAST_CORE_PX ? core : null
}

/** Where every texel that the sprite's lookup can touch is opaque. */
export function coreOf(scene: SpriteScene, sheet: Sheet, { sprite }: Quad, reach: Reach): Box | null {
  const { solid } = silhouetteOf(scene.atlas, sprite.frame)
  if (!solid) return null
  const { x, y } = sheet.placed[sprite.frame].frame.rect
  const { left, top, right, bottom } = moved(solid, [x, y])
  const { spriteCell: cell, spriteApron, slack } = reach
  const up = (edge: number): number => Math.ceil(edge / cell) * cell
  const down = (edge: number): number => Math.floor(edge / cell) * cell
  const cells = { left: up(left), top: up(top), right: down(right), bottom: down(bottom) }
  return worthDrawing(grown(cells, -spriteApron - slack), sprite.scale)
}

/**
 * Whether cores hide more fill than depth costs on a desktop GPU, where it is dearest. Sprites are taken to lie at random
 * within their bounds: under `layers` of cores, (1 - e^-layers) / layers of all that is drawn stays visible.
 */
export function depthPays({ view }: SpriteScene, outlines: Quad[], cores: Quad[]): boolean {
  if (cores.length === 0) return false
  const [width, height] = view.screen
  const pixelsOf = ({ sprite, box, corners }: Quad): number =>
    Math.min(width * height, (corners ? polygonArea(corners) : areaOf(box)) * sprite.scale ** 2)
  const [outlinePx, corePx] = [outlines, cores].map((quads) => quads.reduce((sum, quad) => sum + pixelsOf(quad), 0))
  const { left, top, right, bottom } = outlines
    .map((quad) => grown(pointBox(quad.sprite.centerPx), Math.sqrt(pixelsOf(quad)) / 2))
    .reduce(union)
  const layers = corePx / (Math.min(width, right - left) * Math.min(height, bottom - top))
  const visible = (1 - Math.exp(-layers)) / layers
  return CLEAR_IN_SCREENS * width * height + visible * (outlinePx + (CORE_PIXEL_COST - 1) * corePx) < outlinePx
}

/** In texels of the upright, untrimmed sprite, right and down from its top left. */
export interface TightMesh {
  /** The frame's name. */
  name: string
  /** Convex and clockwise. It passes the sprite's edges where the shadow does. Empty if nothing is visible. */
  outline: Vec2[]
  /** Indices into `outline`. */
  triangles: number[]
  /** Opaque however it is filtered. Null where it would be too small to pay. */
  core: Box | null
}

function uprightPoint(frame: Frame, [x, y]: Vec2): Vec2 {
  const [originX, originY] = pagePoint(frame, -frame.trim.x, -frame.trim.y)
  const along = ([dx, dy]: Vec2): number => (x - originX) * dx + (y - originY) * dy + 0
  return [along(pageVector(frame, [1, 0])), along(pageVector(frame, [0, 1]))]
}

/** One mesh for each frame that holds at every moment of the scene, and wherever a packer puts the frame. */
export function fixedMeshes({ atlas, scale }: SpriteScene, { spriteCell, spriteApron, shadow }: Reach): TightMesh[] {
  return atlas.frames.map((frame, index) => {
    const silhouette = silhouetteOf(atlas, index)
    const ink = inkOctagon(silhouette, frame.rect, 1)
    if (!ink) return { name: frame.name, outline: [], triangles: [], core: null }
    // A texel may lie at either end of its mip cell.
    const spriteMargin = spriteCell - 1 + spriteApron
    let both = filtered(ink, spriteMargin)
    if (shadow) {
      const offsets = shadow.offsets.map((offset) => pointBox(pageVector(frame, offset))).reduce(union)
      both = around(both, swept(ink, grown(offsets, shadow.cell - 1 + shadow.apron)))
    }
    const bounds = { left: -both[4], top: -both[6], right: both[0], bottom: both[2] }
    const outline = cornersOf(both, bounds, LEAST_CUT_PX / scale ** 2).map((corner) => uprightPoint(frame, corner))
    const { solid } = silhouette
    const inner = solid && worthDrawing(grown(moved(solid, [frame.rect.x, frame.rect.y]), -spriteMargin), scale)
    const core =
      inner &&
      union(
        pointBox(uprightPoint(frame, [inner.left, inner.top])),
        pointBox(uprightPoint(frame, [inner.right, inner.bottom])),
      )
    return { name: frame.name, outline, triangles: TRIANGLES[outline.length], core }
  })
}
