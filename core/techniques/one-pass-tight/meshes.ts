/** The meshes of `one-pass-tight`: an outline around all that a sprite and its shadow can cover, and an opaque core. */
import { areaOf, grown, moved, pointBox, union, type Box } from '../../base/box.ts'
import { perObject } from '../../base/cache.ts'
import type { Vec2 } from '../../base/vectors.ts'
import type { OutlineMesh } from '../../engines/shared/recipes.ts'
import { pagePoint, pageVector, type Frame } from '../../scene/atlas.ts'
import { pixelsPerTexel, type SpriteScene } from '../../scene/sprite-scene.ts'
import type { GpuAtlas, PackedFrame } from '../shared/sprite/gpu-atlas.ts'
import { TRIANGLES, type Quad } from '../shared/sprite/quads.ts'
import type { Reach } from '../shared/sprite/reach.ts'
import {
  alphaOctagon,
  octagonUnion,
  clippedCorners,
  polygonArea,
  silhouetteOf,
  swept,
  type Octagon,
} from './outline.ts'

/** A corner is cut only if that saves this many pixels of fill, the estimated cost of one more vertex and triangle. */
const MIN_CUT_PX = 32
/**
 * The smallest core worth drawing, in pixels. It is an estimate of the cost of four more vertices and of shading its
 * edges twice.
 */
const MIN_CORE_PX = 12 * 12

/**
 * The cost of a depth clear, in screens of blended fill. On an H100 at 1080p the clear takes 0.17 ms, and blending one
 * screen of sprites an estimated 0.2 ms.
 */
const CLEAR_IN_SCREENS = 0.85
/** The cost of a core's pixel relative to a blended one. On the same GPU, writing depth halves the fill rate. */
const CORE_PIXEL_COST = 2

const alphaOctagons = perObject<PackedFrame, Map<number, Octagon | null>>(() => new Map())

function filtered(octagon: Octagon, apron: number, offset: Vec2 = [0, 0]): Octagon {
  return swept(octagon, grown(pointBox(offset), apron))
}

/**
 * The polygon within a one-pass quad outside which both lookups are transparent. Empty for a frame with nothing
 * visible.
 */
export function outlineOf(scene: SpriteScene, gpuAtlas: GpuAtlas, quad: Quad, reach: Reach): Vec2[] {
  const { sprite, box, shadowOffset } = quad
  const packed = gpuAtlas.packedFrames[sprite.frame]
  const known = alphaOctagons(packed)
  const octagonAt = (cell: number): Octagon | null => {
    if (!known.has(cell))
      known.set(cell, alphaOctagon(silhouetteOf(scene.atlas, sprite.frame), packed.frame.rect, cell))
    return known.get(cell)!
  }
  const spriteOctagon = octagonAt(reach.spriteCell)
  if (!spriteOctagon) return []
  const art = filtered(spriteOctagon, reach.spriteApron + reach.slack)
  const { shadow } = reach
  const both =
    shadow && sprite.casts
      ? octagonUnion(art, filtered(octagonAt(shadow.cell)!, shadow.apron + reach.slack, shadowOffset))
      : art
  return clippedCorners(both, box, MIN_CUT_PX / pixelsPerTexel(sprite))
}

function worthDrawing(core: Box, texelAreaPx: number): Box | null {
  return core.right > core.left && core.bottom > core.top && areaOf(core) * texelAreaPx >= MIN_CORE_PX ? core : null
}

/** Where every texel that the sprite's lookup can touch is opaque. */
export function coreOf(scene: SpriteScene, gpuAtlas: GpuAtlas, { sprite }: Quad, reach: Reach): Box | null {
  const { solid } = silhouetteOf(scene.atlas, sprite.frame)
  if (!solid) return null
  const { x, y } = gpuAtlas.packedFrames[sprite.frame].frame.rect
  const { left, top, right, bottom } = moved(solid, [x, y])
  const { spriteCell: cell, spriteApron, slack } = reach
  const up = (edge: number): number => Math.ceil(edge / cell) * cell
  const down = (edge: number): number => Math.floor(edge / cell) * cell
  const cells = { left: up(left), top: up(top), right: down(right), bottom: down(bottom) }
  return worthDrawing(grown(cells, -spriteApron - slack), pixelsPerTexel(sprite))
}

/**
 * Whether the cores save more fill than a depth buffer costs on a desktop GPU, where it costs most. Sprites are assumed
 * to be scattered at random within their bounds, so under a mean of `layers` cores the visible share of all that is
 * drawn is (1 - e^-layers) / layers.
 */
export function depthPays({ view }: SpriteScene, outlines: Quad[], cores: Quad[]): boolean {
  if (cores.length === 0) return false
  const [width, height] = view.screen
  const pixelsOf = ({ sprite, box, corners }: Quad): number =>
    Math.min(width * height, (corners ? polygonArea(corners) : areaOf(box)) * pixelsPerTexel(sprite))
  const [outlinePx, corePx] = [outlines, cores].map((quads) => quads.reduce((sum, quad) => sum + pixelsOf(quad), 0))
  const { left, top, right, bottom } = outlines
    .map((quad) => grown(pointBox(quad.sprite.centerPx), Math.sqrt(pixelsOf(quad)) / 2))
    .reduce(union)
  const layers = corePx / (Math.min(width, right - left) * Math.min(height, bottom - top))
  const visible = (1 - Math.exp(-layers)) / layers
  return CLEAR_IN_SCREENS * width * height + visible * (outlinePx + (CORE_PIXEL_COST - 1) * corePx) < outlinePx
}

function uprightPoint(frame: Frame, [x, y]: Vec2): Vec2 {
  const [originX, originY] = pagePoint(frame, -frame.trim.x, -frame.trim.y)
  const along = ([dx, dy]: Vec2): number => (x - originX) * dx + (y - originY) * dy + 0
  return [along(pageVector(frame, [1, 0])), along(pageVector(frame, [0, 1]))]
}

/** For export: one mesh for each frame, valid at every moment of the animation and wherever a packer puts the frame. */
export function fixedMeshes({ atlas, scale }: SpriteScene, { spriteCell, spriteApron, shadow }: Reach): OutlineMesh[] {
  return atlas.frames.map((frame, index) => {
    const silhouette = silhouetteOf(atlas, index)
    const spriteOctagon = alphaOctagon(silhouette, frame.rect, 1)
    if (!spriteOctagon) return { name: frame.name, outline: [], triangles: [], core: null }
    // A texel may lie at either end of its mip cell.
    const spriteMargin = spriteCell - 1 + spriteApron
    let both = filtered(spriteOctagon, spriteMargin)
    if (shadow) {
      const offsets = shadow.offsets.map((offset) => pointBox(pageVector(frame, offset))).reduce(union)
      both = octagonUnion(both, swept(spriteOctagon, grown(offsets, shadow.cell - 1 + shadow.apron)))
    }
    const bounds = { left: -both[4], top: -both[6], right: both[0], bottom: both[2] }
    const outline = clippedCorners(both, bounds, MIN_CUT_PX / scale ** 2).map((corner) => uprightPoint(frame, corner))
    const { solid } = silhouette
    const inner = solid && worthDrawing(grown(moved(solid, [frame.rect.x, frame.rect.y]), -spriteMargin), scale ** 2)
    const core =
      inner &&
      union(
        pointBox(uprightPoint(frame, [inner.left, inner.top])),
        pointBox(uprightPoint(frame, [inner.right, inner.bottom])),
      )
    return { name: frame.name, outline, triangles: TRIANGLES[outline.length], core }
  })
}
