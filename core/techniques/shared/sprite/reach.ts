/** How far a shadow spreads around a frame, and which texels of the page are read to draw it. */
import { boxOf, grown, moved, pointBox, snapped, union, type Box } from '../../../base/box.ts'
import type { Vec2 } from '../../../base/vectors.ts'
import { pageVector, type Frame } from '../../../scene/atlas.ts'
import type { SpriteScene } from '../../../scene/sprite-scene.ts'
import { atScale, representativeSprites } from '../../../scenes/sprites/scales.ts'
import { spriteLevel } from './blur.ts'
import { GRID_SLACK_PX } from './subpixel-grid.ts'

/** How a technique looks up the shadow's alpha. */
export interface ShadowLookup {
  level: number
  /** The distance from the centre tap to the outermost. */
  spreadTexels: number
  /** The sprite's own quad draws the shadow, and so must grow by the offset. */
  sharesQuad: boolean
}

/**
 * The filter footprint of a technique's lookups, rounded up to hold at every moment of the animation. Equal reaches
 * need equal padding. A cell is one texel of the mip level sampled, measured in texels of level 0.
 */
export interface Reach {
  /** The cell of the coarsest mip level that the sprite's own lookup samples. */
  spriteCell: number
  /** How far bilinear filtering spreads past a cell: half a cell, or 0 where lookups land on texel centres. */
  spriteApron: number
  shadow: { cell: number; apron: number; spreadTexels: number; offsets: Vec2[] } | null
  /**
   * Extra texels for subpixel snapping, above 0 only where a quad that draws both sprite and shadow may rotate. Such a
   * quad also grows to hold the sprite's filtered edge.
   */
  slack: number
}

/** A margin on the mip level, since GPUs only approximate their choice of it. */
const LEVEL_SLACK = 0.1

/** Offsets in the upright sprite's texels, whose bounding box holds every offset that the animation can produce. */
function possibleOffsets({ shadow, scale, changes }: SpriteScene): Vec2[] {
  const [x, y] = shadow.restOffsetPx.map((part) => part / scale)
  if (changes.turn || changes.light) {
    const length = Math.hypot(x, y)
    return [-length, length].map((corner) => [corner, corner])
  }
  return (changes.flip ? [x, -x] : [x]).map((across) => [across, y])
}

export function reachOf(scene: SpriteScene, lookup: ShadowLookup | null): Reach {
  const spriteCell = scene.pixelAligned ? 1 : 2 ** Math.ceil(spriteLevel(scene, LEVEL_SLACK))
  const sprite = { spriteCell, spriteApron: scene.pixelAligned ? 0 : spriteCell / 2 }
  const slack = scene.changes.turn && lookup?.sharesQuad ? GRID_SLACK_PX / scene.scale : 0
  if (!lookup) return { ...sprite, slack, shadow: null }
  const { level, spreadTexels, sharesQuad } = lookup
  const cell = 2 ** Math.ceil(level)
  const { radiusPx, offsetPx } = scene.shadow
  const onTexels =
    scene.pixelAligned && level === 0 && radiusPx === 0 && !scene.changes.light && offsetPx.every(Number.isInteger)
  const offsets: Vec2[] = sharesQuad ? possibleOffsets(scene) : [[0, 0]]
  return { ...sprite, slack, shadow: { cell, apron: onTexels ? 0 : cell / 2, spreadTexels, offsets } }
}

function widest(a: Reach, b: Reach): Reach {
  const sprite = {
    spriteCell: Math.max(a.spriteCell, b.spriteCell),
    spriteApron: Math.max(a.spriteApron, b.spriteApron),
    slack: Math.max(a.slack, b.slack),
  }
  if (!a.shadow || !b.shadow) return { ...sprite, shadow: a.shadow ?? b.shadow }
  const { left, top, right, bottom } = [...a.shadow.offsets, ...b.shadow.offsets].map(pointBox).reduce(union)
  const shadow: Reach['shadow'] = {
    cell: Math.max(a.shadow.cell, b.shadow.cell),
    apron: Math.max(a.shadow.apron, b.shadow.apron),
    spreadTexels: Math.max(a.shadow.spreadTexels, b.shadow.spreadTexels),
    offsets: [
      [left, top],
      [right, bottom],
    ],
  }
  return { ...sprite, shadow }
}

/**
 * A reach that covers every sprite of the scene. The smallest sprite usually decides it, since a pixel spans the most
 * texels there.
 */
export function reachOver(
  scene: SpriteScene,
  lookupAt: (scaled: SpriteScene) => ShadowLookup | null = () => null,
): Reach {
  return representativeSprites(scene.sprites)
    .map(({ scale, casts }) => {
      const scaled = atScale(scene, scale)
      const reach = reachOf(scaled, lookupAt(scaled))
      return casts ? reach : { ...reach, shadow: null }
    })
    .reduce(widest)
}

/** A frame's rectangle, with all of its art's filtered edge. */
export function softEdged(rect: Box, alphaBounds: Box, { spriteCell, spriteApron }: Reach): Box {
  return union(rect, grown(snapped(alphaBounds, spriteCell), spriteApron))
}

/** The box outside which the shadow's alpha is zero, before the offset is applied. */
export function shadowBox(alphaBounds: Box, { cell, apron, spreadTexels }: NonNullable<Reach['shadow']>): Box {
  return grown(snapped(alphaBounds, cell), apron + spreadTexels)
}

/** The box on the frame's page that holds its shadow at every offset. */
export function offsetShadowBox(frame: Frame, alphaBounds: Box, shadow: NonNullable<Reach['shadow']>): Box {
  const box = shadowBox(alphaBounds, shadow)
  return shadow.offsets.map((offset) => moved(box, pageVector(frame, offset))).reduce(union)
}

/** All the texels that drawing a frame and its shadow may read. Outside the frame they must be transparent. */
export function texelsRead(frame: Frame, alphaBounds: Box | null, reach: Reach): Box {
  const { spriteCell, spriteApron, slack, shadow } = reach
  const rect = alphaBounds && slack > 0 ? softEdged(boxOf(frame.rect), alphaBounds, reach) : boxOf(frame.rect)
  // The quad grows by the slack, and subpixel snapping may move its edge as far again.
  const forSprite = (quad: Box): Box => snapped(grown(quad, spriteApron + 2 * slack), spriteCell)
  if (!shadow) return forSprite(rect)
  const cast = alphaBounds ? shadowBox(alphaBounds, shadow) : rect
  return shadow.offsets
    .map((offset) => {
      const [x, y] = pageVector(frame, offset)
      const lookedUp = union(moved(rect, [-x, -y]), cast)
      const forShadow = snapped(grown(lookedUp, shadow.apron + shadow.spreadTexels + 2 * slack), shadow.cell)
      return union(forShadow, forSprite(union(rect, moved(cast, [x, y]))))
    })
    .reduce(union)
}
