/** Builds the sprites' vertices on the CPU, as an engine's sprite batcher does. */
import { areaOf, type Box } from '../../../base/box.ts'
import { perObject } from '../../../base/cache.ts'
import { InputError } from '../../../base/errors.ts'
import { sumOf } from '../../../base/lists.ts'
import type { Vec2 } from '../../../base/vectors.ts'
import type { Draw, Material, Mesh } from '../../../frame/pass.ts'
import { pagePoint, pageVector } from '../../../scene/atlas.ts'
import { pixelsPerTexel, type Sprite, type SpriteScene } from '../../../scene/sprite-scene.ts'
import type { GpuAtlas, PackedFrame } from './gpu-atlas.ts'
import { shadowBox, type Reach } from './reach.ts'
import { onGrid } from './subpixel-grid.ts'

/** About 130 full-HD screens. More would hang a GPU, and no phone could draw a tenth of it. */
const MAX_PIXELS = 2 ** 28

const NO_OFFSET: Vec2 = [0, 0]

function triangulate(first: number, last: number): number[] {
  if (last - first < 2) return []
  const middle = (first + last) >> 1
  return [first, middle, last, ...triangulate(first, middle), ...triangulate(middle, last)]
}

const MAX_CORNERS = 8

/**
 * Triangle indices for a convex polygon, by its number of corners. Recursive halving avoids the slivers of a fan, which
 * matters because a GPU shades the 2×2 quads along every inner edge twice.
 */
export const TRIANGLES = Array.from({ length: MAX_CORNERS + 1 }, (_, corners) => triangulate(0, corners - 1))

export interface Quad {
  sprite: Sprite
  /** The part of the sprite's page that is drawn. It may pass the frame's edges. */
  box: Box
  /** A convex polygon within `box` that is drawn in its place. */
  corners?: Vec2[]
  /**
   * Snaps its vertices to the rasteriser's subpixel grid. A slanted edge then needs `GRID_SLACK_PX` to spare on both
   * sides.
   */
  snapsToSubpixels?: boolean
  /** Moves the quad on screen. */
  shiftPx?: Vec2
  /**
   * The shadow's offset, in the page's texels. It gives the quad a second set of UVs, from which the offset is
   * subtracted.
   */
  shadowOffset?: Vec2
}

/** Further vertex attributes, which are the same over one quad. */
export type QuadValues = Record<string, (quad: Quad) => number[]>

/** Only a scene with a tinted sprite has tints in its vertices and shaders. */
export const hasTints = perObject((sprites: Sprite[]) => sprites.some(({ tint }) => tint))

const WHITE = [1, 1, 1]
const TINTS: QuadValues = { spriteTint: ({ sprite }) => sprite.tint ?? WHITE }

/** One for each sprite, just covering its art. */
export function plainQuads({ sprites }: SpriteScene, { packedFrames }: GpuAtlas): Quad[] {
  return sprites.map((sprite) => ({ sprite, box: packedFrames[sprite.frame].art }))
}

/**
 * The box on the page that holds a sprite's shadow before the offset. Null where the atlas is drawn as it is, since an
 * engine's own quad never grows.
 */
export function castBox({ atlasAsIs }: SpriteScene, { alphaBounds }: PackedFrame, { shadow }: Reach): Box | null {
  return alphaBounds && shadow && !atlasAsIs ? shadowBox(alphaBounds, shadow) : null
}

function cornersOf({ corners, box: { left, top, right, bottom } }: Quad): Vec2[] {
  return (
    corners ?? [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ]
  )
}

function cornerCount({ corners }: Quad): number {
  return corners?.length ?? 4
}

function checkedPixels({ view }: SpriteScene, quads: Quad[]): number {
  const screenPixels = view.screen[0] * view.screen[1]
  const pixelsOf = ({ box, sprite }: Quad): number => Math.min(screenPixels, areaOf(box) * pixelsPerTexel(sprite))
  const pixels = sumOf(quads, pixelsOf)
  if (pixels <= MAX_PIXELS) return pixels
  throw new InputError(
    'the sprites and their shadows cover over 268 million pixels; lower count, scatter.size or the shadow',
  )
}

export function quadMesh(scene: SpriteScene, gpuAtlas: GpuAtlas, quads: Quad[], values: QuadValues = {}): Mesh {
  const pixels = checkedPixels(scene, quads)
  const vertices = sumOf(quads, cornerCount)
  const attribute = (size: number): Mesh['attributes'][string] => ({ size, data: new Float32Array(vertices * size) })
  const [positionPx, uv, fade] = [attribute(2), attribute(2), attribute(1)]
  const shadowUv = quads[0].shadowOffset && attribute(2)
  const more = Object.entries({ ...values, ...(hasTints(scene.sprites) && TINTS) }).map(([name, of]) => ({
    name,
    of,
    ...attribute(of(quads[0]).length),
  }))
  const indices = new (vertices < 2 ** 16 ? Uint16Array : Uint32Array)(3 * (vertices - 2 * quads.length))
  let vertex = 0
  let index = 0
  // Nothing here is destructured from an array, which costs more than all the arithmetic.
  for (const quad of quads) {
    const { sprite, shiftPx = NO_OFFSET, shadowOffset = NO_OFFSET, snapsToSubpixels } = quad
    const { frame } = gpuAtlas.packedFrames[sprite.frame]
    const { width, height } = gpuAtlas.pages[frame.page]
    const { sourceSize, trim } = frame
    const middle = pagePoint(frame, sourceSize.width / 2 - trim.x, sourceSize.height / 2 - trim.y)
    const { scale, stretch } = sprite
    const across = pageVector(frame, [(sprite.flipped ? -scale : scale) * stretch[0], 0])
    const down = pageVector(frame, [0, scale * stretch[1]])
    const cos = Math.cos(sprite.radians)
    const sin = Math.sin(sprite.radians)
    // The rows of screenFromPage.
    const xx = across[0] * cos - down[0] * sin
    const xy = across[1] * cos - down[1] * sin
    const yx = across[0] * sin + down[0] * cos
    const yy = across[1] * sin + down[1] * cos
    const determinant = xx * yy - xy * yx
    const centerX = sprite.centerPx[0] + shiftPx[0]
    const centerY = sprite.centerPx[1] + shiftPx[1]
    const corners = cornersOf(quad)
    const triangles = TRIANGLES[corners.length]
    for (let i = 0; i < triangles.length; i++) indices[index++] = vertex + triangles[i]
    for (const { of, size, data } of more) {
      const value = of(quad)
      for (let i = 0; i < corners.length * size; i++) data[vertex * size + i] = value[i % size]
    }
    for (let i = 0; i < corners.length; i++, vertex++) {
      const u = corners[i][0] - middle[0]
      const v = corners[i][1] - middle[1]
      const x = snapsToSubpixels ? onGrid(centerX + xx * u + xy * v) : centerX + xx * u + xy * v
      const y = snapsToSubpixels ? onGrid(centerY + yx * u + yy * v) : centerY + yx * u + yy * v
      const pageX = middle[0] + (yy * (x - centerX) - xy * (y - centerY)) / determinant
      const pageY = middle[1] + (xx * (y - centerY) - yx * (x - centerX)) / determinant
      const at = 2 * vertex
      fade.data[vertex] = sprite.alpha
      positionPx.data[at] = x
      positionPx.data[at + 1] = y
      uv.data[at] = pageX / width
      uv.data[at + 1] = pageY / height
      if (shadowUv) {
        shadowUv.data[at] = (pageX - shadowOffset[0]) / width
        shadowUv.data[at + 1] = (pageY - shadowOffset[1]) / height
      }
    }
  }
  const own = Object.fromEntries(more.map(({ name, size, data }) => [name, { size, data }]))
  return { attributes: { positionPx, uv, fade, ...(shadowUv && { shadowUv }), ...own }, indices, pixels }
}

/** Batches the quads: consecutive ones that share a material become one draw. */
export function batched<Part extends Quad>(
  scene: SpriteScene,
  gpuAtlas: GpuAtlas,
  quads: Part[],
  materialOf: (quad: Part) => Material,
  values?: QuadValues,
): Draw[] {
  if (quads.length === 0) return []
  const mesh = quadMesh(scene, gpuAtlas, quads, values)
  const draws: Draw[] = []
  let first = 0
  for (const quad of quads) {
    const material = materialOf(quad)
    const count = TRIANGLES[cornerCount(quad)].length
    const last = draws.at(-1)
    if (last?.material === material) last.count += count
    else draws.push({ material, mesh, first, count })
    first += count
  }
  return draws
}
