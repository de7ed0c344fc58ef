/**
 * Sprites over true Gaussian shadows. Each frame is blurred on the CPU, alone, once for each scale that it is drawn at.
 */
import { boxOf, moved, overlapOf } from '../../base/box.ts'
import { serialOf } from '../../base/cache.ts'
import { blankImage, type Image, type Rect } from '../../base/image.ts'
import { packRects } from '../../base/pack.ts'
import type { Pass, Texture } from '../../frame/pass.ts'
import { generatedTexture } from '../../frame/texture.ts'
import { screenPass } from '../../scene/screen-pass.ts'
import type { SpriteScene } from '../../scene/sprite-scene.ts'
import { atScale } from '../../scenes/sprites/scales.ts'
import { sigmaTexels } from '../../techniques/shared/sprite/blur.ts'
import { blurredAlpha, castingPart, gridFor } from '../../techniques/shared/sprite/gaussian.ts'
import { paddedAtlas, type PackedFrame, type GpuAtlas } from '../../techniques/shared/sprite/gpu-atlas.ts'
import {
  batchedFrame,
  pageMaterials,
  quadProgram,
  shadowTint,
  spriteProgram,
} from '../../techniques/shared/sprite/materials.ts'
import { batched, plainQuads } from '../../techniques/shared/sprite/quads.ts'
import { reachOver } from '../../techniques/shared/sprite/reach.ts'
import fragment from './gaussian.frag.glsl?raw'

const program = quadProgram('gaussian shadow', fragment)

const PAGE_SIDE = 4096

interface Shadows {
  textures: Texture[]
  /** The same textures, with their sizes in the atlas's texels, which is the unit of `packedFrames`. */
  pages: Texture[]
  packedFrames: PackedFrame[]
}

/** These frames' shadows at the scene's scale, packed on pages that are blurred as they are uploaded. */
function blurred(scene: SpriteScene, indices: number[]): Shadows {
  const { atlas, scale, view } = scene
  const sigma = sigmaTexels(scene)
  const frames = indices.map((index) => atlas.frames[index])
  const grids = frames.map(({ rect }) => gridFor(rect, sigma))
  const [{ cell }] = grids
  // A minified sprite samples coarser mip levels, so each shadow gets a margin and is aligned to their texels.
  const margins = grids.map(({ width, height }) => Math.min(Math.ceil(3 / (scale * cell)), Math.max(width, height)))
  const step = 2 ** Math.max(0, Math.ceil(-Math.log2(scale * cell)))
  const sizes = grids.map(({ width, height }, i) => ({
    width: width + 2 * margins[i],
    height: height + 2 * margins[i],
  }))
  const slots = sizes.map(({ width, height }) => ({ width: Math.ceil(width / step), height: Math.ceil(height / step) }))
  const side = slots.reduce((most, { width, height }) => Math.max(most, width, height), Math.ceil(PAGE_SIDE / step))
  const { pages, places } = packRects(slots, side)
  const packedFrames = frames.map((frame, i): PackedFrame => {
    const [x, y] = [places[i].x * step * cell, places[i].y * step * cell]
    const rect = {
      ...frame.rect,
      x: x + margins[i] * cell + frame.rect.x - grids[i].left,
      y: y + margins[i] * cell + frame.rect.y - grids[i].top,
    }
    const art = boxOf({ x, y, width: sizes[i].width * cell, height: sizes[i].height * cell })
    return { frame: { ...frame, page: places[i].page, rect }, alphaBounds: null, art }
  })

  function paint(page: number, part: Rect): Image {
    const image = blankImage(part)
    const wanted = boxOf({ x: part.x * cell, y: part.y * cell, width: part.width * cell, height: part.height * cell })
    packedFrames.forEach(({ frame, art }, i) => {
      const within = frame.page === page && overlapOf(art, wanted)
      if (!within) return
      const source = frames[i]
      const [shiftX, shiftY] = [frame.rect.x - source.rect.x, frame.rect.y - source.rect.y]
      const casting = castingPart(source.rect, moved(within, [-shiftX, -shiftY]), sigma)
      if (!casting) return
      const { values, width, height, left, top } = blurredAlpha(atlas.pages[source.page].image, casting, sigma)
      const [startX, startY] = [(left + shiftX) / cell - part.x, (top + shiftY) / cell - part.y]
      for (let y = Math.max(0, startY); y < Math.min(part.height, startY + height); y++) {
        for (let x = Math.max(0, startX); x < Math.min(part.width, startX + width); x++)
          image.data[4 * (y * part.width + x) + 3] = Math.round(255 * values[(y - startY) * width + x - startX])
      }
    })
    return image
  }

  const textures = pages.map(({ width, height }, page) => {
    const size = { width: width * step, height: height * step }
    const storage = { ...size, format: 'rgba8', hasAlpha: true, mipmaps: view.texture.mipmaps || sigma > 0 } as const
    const key = `gaussian ${serialOf(packedFrames)} ${page}`
    return generatedTexture({ key, size, filter: 'trilinear', srgb: false, storage }, (part) => paint(page, part))
  })
  const inTexels = (texture: Texture): Texture => ({
    ...texture,
    width: texture.width * cell,
    height: texture.height * cell,
  })
  return { textures, pages: textures.map(inTexels), packedFrames }
}

export function spriteReference(asked: SpriteScene): Record<'shadowed' | 'bare', Pass[]> {
  const scene = { ...asked, atlasAsIs: false }
  const art = paddedAtlas(scene, reachOver(scene))
  const castAt = new Map<number, Set<number>>()
  for (const { casts, scale, frame } of scene.sprites)
    if (casts) castAt.set(scale, (castAt.get(scale) ?? new Set<number>()).add(frame))
  // Each shadow is added as another frame on extra pages, so that sprites and shadows share one mesh.
  const gpuAtlas: GpuAtlas = { ...art, pages: [...art.pages], packedFrames: [...art.packedFrames] }
  const textures = new Map<Texture, Texture>()
  const frames = new Map<string, number>()
  for (const [scale, casting] of castAt) {
    const indices = [...casting]
    const shadows = blurred(atScale(scene, scale), indices)
    shadows.packedFrames.forEach(({ frame, ...rest }, i) => {
      frames.set(`${indices[i]} ${scale}`, gpuAtlas.packedFrames.length)
      gpuAtlas.packedFrames.push({ ...rest, frame: { ...frame, page: gpuAtlas.pages.length + frame.page } })
    })
    shadows.pages.forEach((page, i) => textures.set(page, shadows.textures[i]))
    gpuAtlas.pages.push(...shadows.pages)
  }
  const quads = plainQuads(scene, art).flatMap((front) => {
    const { sprite } = front
    if (!sprite.casts) return [front]
    const frame = frames.get(`${sprite.frame} ${sprite.scale}`)!
    const shiftPx = atScale(scene, sprite.scale).shadow.offsetPx
    return [{ sprite: { ...sprite, frame }, box: gpuAtlas.packedFrames[frame].art, shiftPx }, front]
  })
  const spriteOf = pageMaterials(scene, art, spriteProgram)
  const shadowOf = pageMaterials(scene, gpuAtlas, program, (page) => ({
    atlas: textures.get(page) ?? page,
    shadowTint: shadowTint(scene),
  }))
  const draws = batched(scene, gpuAtlas, quads, (quad) =>
    (quad.sprite.frame < art.packedFrames.length ? spriteOf : shadowOf)(quad),
  )
  return { shadowed: [screenPass(scene.view, draws)], bare: batchedFrame(scene, art) }
}
