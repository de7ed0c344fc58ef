/** Sprites over true Gaussian shadows. Each frame is blurred on the CPU, alone, once for each scale that it is drawn at. */
import { serialOf } from '../cache.ts'
import { screenPass } from '../render/frame.ts'
import type { Pass, Texture } from '../render/pass.ts'
import { imageTexture } from '../render/texture.ts'
import { blankImage, type Image } from '../scene/image.ts'
import type { SpriteScene } from '../scene/sprite-scene.ts'
import { sigmaTexels } from '../sprites/blur.ts'
import { boxOf } from '../sprites/box.ts'
import { blurredAlpha, type AlphaField } from '../sprites/gaussian.ts'
import { batched, plainQuads } from '../sprites/quads.ts'
import { reachOver } from '../sprites/reach.ts'
import { atScale } from '../sprites/scales.ts'
import { paddedSheet, type Placed, type Sheet } from '../sprites/sheet.ts'
import { batchedFrame, pageMaterials, quadProgram, shadowTint, spriteProgram } from '../techniques/sprite/materials.ts'
import fragment from './gaussian.frag.glsl?raw'

const program = quadProgram('gaussian shadow', fragment)

function imageOf({ values, width, height }: AlphaField, margin: number): Image {
  const image = blankImage({ width: width + 2 * margin, height: height + 2 * margin })
  for (let y = 0; y < height; y++) {
    const first = ((y + margin) * image.width + margin) * 4 + 3
    for (let x = 0; x < width; x++) image.data[first + 4 * x] = Math.round(255 * values[y * width + x])
  }
  return image
}

/** A texture that holds one frame's shadow, and where the frame lies on it, in the texels of its own page. */
function blurred(scene: SpriteScene, index: number): { texture: Texture; page: Texture; placed: Placed } {
  const { atlas, scale, view } = scene
  const frame = atlas.frames[index]
  const sigma = sigmaTexels(scene)
  const field = blurredAlpha(atlas.pages[frame.page].image, frame.rect, sigma)
  const { cell } = field
  // Room for the mip levels of a sprite that is drawn small.
  const margin = Math.min(Math.ceil(3 / (scale * cell)), Math.max(field.width, field.height))
  const image = imageOf(field, margin)
  const { width, height } = image
  const texture = imageTexture({
    key: `gaussian ${serialOf(atlas)} ${index} ${sigma} ${margin}`,
    size: image,
    image: () => image,
    filter: 'trilinear',
    srgb: false,
    storage: { width, height, format: 'rgba8', hasAlpha: true, mipmaps: view.texture.mipmaps || sigma > 0 },
  })
  const [x, y] = [frame.rect.x - field.left + margin * cell, frame.rect.y - field.top + margin * cell]
  const art = boxOf({ x: 0, y: 0, width: width * cell, height: height * cell })
  return {
    texture,
    page: { ...texture, width: texture.width * cell, height: texture.height * cell },
    placed: { frame: { ...frame, rect: { ...frame.rect, x, y } }, ink: null, art },
  }
}

export function spriteReference(asked: SpriteScene): Record<'shadowed' | 'bare', Pass[]> {
  const scene = { ...asked, atlasAsIs: false }
  const art = paddedSheet(scene, reachOver(scene))
  // Each shadow is one more frame on a page of its own, so that one mesh holds them all.
  const sheet: Sheet = { ...art, pages: [...art.pages], placed: [...art.placed] }
  const textures = new Map<Texture, Texture>()
  const frames = new Map<string, number>()
  const quads = plainQuads(scene, art).flatMap((front) => {
    const { sprite } = front
    if (!sprite.casts) return [front]
    const scaled = atScale(scene, sprite.scale)
    const key = `${sprite.frame} ${sprite.scale}`
    if (!frames.has(key)) {
      const { texture, page, placed } = blurred(scaled, sprite.frame)
      textures.set(page, texture)
      frames.set(key, sheet.placed.length)
      sheet.placed.push({ ...placed, frame: { ...placed.frame, page: sheet.pages.push(page) - 1 } })
    }
    const frame = frames.get(key)!
    return [{ sprite: { ...sprite, frame }, box: sheet.placed[frame].art, shiftPx: scaled.shadow.offsetPx }, front]
  })
  const spriteOf = pageMaterials(scene, art, spriteProgram)
  const shadowOf = pageMaterials(scene, sheet, program, (page) => ({
    atlas: textures.get(page) ?? page,
    shadowTint: shadowTint(scene),
  }))
  const draws = batched(scene, sheet, quads, (quad) =>
    (quad.sprite.frame < art.placed.length ? spriteOf : shadowOf)(quad),
  )
  return { shadowed: [screenPass(scene.view, draws)], bare: batchedFrame(scene, art) }
}
