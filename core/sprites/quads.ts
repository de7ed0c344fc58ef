/** Builds the frame's vertices on the CPU, as an engine's sprite batcher does. */
import { InputError } from '../errors.ts'
import type { Draw, Material, Mesh } from '../render/pass.ts'
import { pagePoint } from '../scene/atlas.ts'
import type { Sprite, SpriteScene, Vec2 } from '../scene/sprite-scene.ts'
import type { Box } from './box.ts'
import { pageVector, shadowBox, type Reach } from './reach.ts'
import type { Placed, Sheet } from './sheet.ts'

/** About 130 full-HD screens. More would hang a GPU, and no phone could draw a tenth of it. */
const MOST_PIXELS = 2 ** 28
const INDICES = [0, 1, 2, 2, 1, 3]

export interface Quad {
  sprite: Sprite
  /** The part of the sprite's page that is drawn. It may pass the frame's edges. */
  box: Box
  /** Moves the quad on screen. */
  shiftPx?: Vec2
  /** Gives the quad a second set of UVs, moved against this so that their picture moves by it. In the page's texels. */
  shadowOffset?: Vec2
}

/** One for each sprite, just covering its art. */
export function plainQuads({ sprites }: SpriteScene, { placed }: Sheet): Quad[] {
  return sprites.map((sprite) => ({ sprite, box: placed[sprite.frame].art }))
}

/** The part of its page that holds a sprite's shadow before any offset. An engine's own quad never grows. */
export function castBox({ atlasAsIs }: SpriteScene, { ink }: Placed, { shadow }: Reach): Box | null {
  return ink && shadow && !atlasAsIs ? shadowBox(ink, shadow) : null
}

export function quadMesh({ scale, view }: SpriteScene, sheet: Sheet, quads: Quad[]): Mesh {
  const screenPixels = view.screen[0] * view.screen[1]
  const areaOf = ({ left, top, right, bottom }: Box): number => (right - left) * (bottom - top) * scale ** 2
  if (quads.reduce((sum, { box }) => sum + Math.min(screenPixels, areaOf(box)), 0) > MOST_PIXELS) {
    throw new InputError(
      'the sprites and their shadows cover over 268 million pixels; lower count, scatter.size or the shadow',
    )
  }
  const corners = quads.length * 4
  const [position, uv] = [new Float32Array(corners * 2), new Float32Array(corners * 2)]
  const shadowUv = quads[0].shadowOffset && new Float32Array(corners * 2)
  const fade = new Float32Array(corners)
  const indices = new (corners < 2 ** 16 ? Uint16Array : Uint32Array)(quads.length * 6)
  quads.forEach(({ sprite, box, shiftPx = [0, 0], shadowOffset = [0, 0] }, i) => {
    const { frame } = sheet.placed[sprite.frame]
    const page = sheet.pages[frame.page]
    const { sourceSize, trim } = frame
    const middle = pagePoint(frame, sourceSize.width / 2 - trim.x, sourceSize.height / 2 - trim.y)
    const [across, down] = [pageVector(frame, [sprite.flipped ? -scale : scale, 0]), pageVector(frame, [0, scale])]
    const [cos, sin] = [Math.cos(sprite.radians), Math.sin(sprite.radians)]
    for (let corner = 0; corner < 4; corner++) {
      const pageX = corner & 1 ? box.right : box.left
      const pageY = corner & 2 ? box.bottom : box.top
      const x = (pageX - middle[0]) * across[0] + (pageY - middle[1]) * across[1]
      const y = (pageX - middle[0]) * down[0] + (pageY - middle[1]) * down[1]
      const at = (i * 4 + corner) * 2
      position[at] = sprite.centerPx[0] + shiftPx[0] + x * cos - y * sin
      position[at + 1] = sprite.centerPx[1] + shiftPx[1] + x * sin + y * cos
      uv[at] = pageX / page.width
      uv[at + 1] = pageY / page.height
      if (shadowUv) {
        shadowUv[at] = (pageX - shadowOffset[0]) / page.width
        shadowUv[at + 1] = (pageY - shadowOffset[1]) / page.height
      }
    }
    fade.fill(sprite.alpha, i * 4, i * 4 + 4)
    INDICES.forEach((corner, k) => (indices[i * 6 + k] = i * 4 + corner))
  })
  return {
    attributes: {
      positionPx: { size: 2, data: position },
      uv: { size: 2, data: uv },
      fade: { size: 1, data: fade },
      ...(shadowUv && { shadowUv: { size: 2, data: shadowUv } }),
    },
    indices,
  }
}

/** Draws each quad with its material, merging neighbours that share one: this is what batching is. */
export function batched(mesh: Mesh, materials: Material[]): Draw[] {
  const draws: Draw[] = []
  materials.forEach((material, i) => {
    const last = draws.at(-1)
    if (last?.material === material) last.count += 6
    else draws.push({ material, mesh, first: i * 6, count: 6 })
  })
  return draws
}
