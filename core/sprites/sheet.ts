/** An atlas as one technique needs it on the GPU: as it came, or with pages laid out again. */
import { recentCache } from '../cache.ts'
import { InputError } from '../errors.ts'
import type { Texture } from '../render/pass.ts'
import { imageTexture } from '../render/texture.ts'
import type { Atlas, Frame } from '../scene/atlas.ts'
import { blankImage, type Image, type Rect, type Size } from '../scene/image.ts'
import type { SpriteScene, Vec2 } from '../scene/sprite-scene.ts'
import { boxOf, moved, snapped, type Box } from './box.ts'
import { cellOf, inksOf, lacksPadding } from './padding.ts'
import { copyPremultiplied, straightImage } from './premultiply.ts'
import { texelsRead, type Reach } from './reach.ts'
import { repack, type Spacing } from './repack.ts'

/** 1 GiB of RGBA. */
const MOST_TEXELS = 2 ** 28

/** An atlas's frame at its place on the sheet. */
export interface Placed {
  frame: Frame
  ink: Box | null
  /** What a plain quad covers: the frame, and any shadow painted around it. */
  art: Box
}

export interface Sheet {
  pages: Texture[]
  /** In the atlas's order. */
  placed: Placed[]
  /** Whether any page was laid out again. */
  repacked: boolean
}

/** How to make one page of the atlas into pages of a sheet. */
export type PageRecipe =
  | { kind: 'whole'; premultiply: boolean }
  | {
      kind: 'repacked'
      /** Names the texels that `paint` writes. */
      key: string
      spacing: Spacing
      /** Frames with the same texels are stored once, unless this tells them apart. */
      variant?: (index: number) => unknown
      /** The part of the source page that a frame will take up. */
      extent(index: number): Rect
      paint(index: number, into: Image, shift: Vec2): void
    }

interface AtlasMemo {
  id: number
  sheets: (key: string, make: () => Sheet) => Sheet
}

const memos = new WeakMap<Atlas, AtlasMemo>()
let atlasesSeen = 0

function memoOf(atlas: Atlas): AtlasMemo {
  if (!memos.has(atlas)) memos.set(atlas, { id: atlasesSeen++, sheets: recentCache(16) })
  return memos.get(atlas)!
}

/** Packers store identical frames once, and so do we. */
function sharingTexels(atlas: Atlas, frames: number[], variant?: (index: number) => unknown): number[][] {
  const groups = new Map<string, number[]>()
  for (const index of frames) {
    const { rect, rotation } = atlas.frames[index]
    const key = [rect.x, rect.y, rect.width, rect.height, rotation, variant?.(index)].join()
    groups.set(key, [...(groups.get(key) ?? []), index])
  }
  return [...groups.values()]
}

function assemble(scene: SpriteScene, recipeFor: (frames: number[]) => PageRecipe): Sheet {
  const { atlas, view } = scene
  const srgb = view.colorSpace === 'linear'
  const sheet: Sheet = { pages: [], placed: [], repacked: false }
  const addPage = (key: string, { width, height }: Size, image: () => Image): void => {
    const storage = { width, height, hasAlpha: true, ...view.texture }
    const options = { size: { width, height }, image, srgb, storage }
    sheet.pages.push(imageTexture({ key: `atlas ${memoOf(atlas).id} ${key}`, filter: scene.filter, ...options }))
  }
  const place = (index: number, page: number, shift: Vec2, art: Rect): void => {
    const frame = atlas.frames[index]
    const ink = inksOf(atlas)[index]
    const rect = { ...frame.rect, x: frame.rect.x + shift[0], y: frame.rect.y + shift[1] }
    sheet.placed[index] = {
      frame: { ...frame, page, rect },
      ink: ink && moved(ink, shift),
      art: moved(boxOf(art), shift),
    }
  }
  atlas.pages.forEach((page, pageIndex) => {
    const frames = atlas.frames.flatMap((frame, i) => (frame.page === pageIndex ? [i] : []))
    const recipe = recipeFor(frames)
    const firstPage = sheet.pages.length
    if (recipe.kind === 'whole') {
      for (const i of frames) place(i, firstPage, [0, 0], atlas.frames[i].rect)
      addPage(`${pageIndex} ${recipe.premultiply ? 'premultiplied' : 'straight'}`, page.image, () => {
        if (!recipe.premultiply) return straightImage(page)
        const image = blankImage(page.image)
        copyPremultiplied(straightImage(page), { x: 0, y: 0, ...page.image }, image, [0, 0], srgb)
        return image
      })
      return
    }
    const groups = sharingTexels(atlas, frames, recipe.variant)
    const extents = groups.map(([first]) => recipe.extent(first))
    const { pages, places } = repack(extents, page.image, recipe.spacing)
    groups.forEach((group, at) => {
      for (const i of group) place(i, firstPage + places[at].page, places[at].shift, extents[at])
    })
    pages.forEach((size, part) =>
      addPage(`${pageIndex}.${part} ${recipe.key} ${JSON.stringify(recipe.spacing)}`, size, () => {
        const image = blankImage(size)
        groups.forEach(([first], at) => places[at].page === part && recipe.paint(first, image, places[at].shift))
        return image
      }),
    )
    sheet.repacked = true
  })
  if (sheet.pages.reduce((sum, { storage }) => sum + storage.width * storage.height, 0) > MOST_TEXELS) {
    throw new InputError(
      `with room for this shadow ${atlas.name} would take over 1 GiB; use a smaller shadow, ` +
        'draw the sprites larger (scatter.size), or set atlas.asIs',
    )
  }
  return sheet
}

/** `key` must name all that the recipes depend on, other than the atlas and how textures are stored. */
export function sheetOf(scene: SpriteScene, key: unknown, recipeFor: (frames: number[]) => PageRecipe): Sheet {
  const { colorSpace, texture } = scene.view
  return memoOf(scene.atlas).sheets(JSON.stringify([key, colorSpace, texture, scene.filter]), () =>
    assemble(scene, recipeFor),
  )
}

/** The room that keeps every one of these frames from reading another, once each starts on a cell. */
export function spacingFor(atlas: Atlas, frames: number[], reach: Reach): Spacing {
  const cell = cellOf(reach)
  const gap: Vec2 = [cell, cell]
  for (const index of frames) {
    const frame = atlas.frames[index]
    const ink = inksOf(atlas)[index]
    const rect = { ...frame.rect, x: 0, y: 0 }
    const own = snapped(boxOf(rect), cell)
    const read = snapped(texelsRead({ ...frame, rect }, ink && moved(ink, [-frame.rect.x, -frame.rect.y]), reach), cell)
    gap[0] = Math.max(gap[0], -read.left, read.right - own.right)
    gap[1] = Math.max(gap[1], -read.top, read.bottom - own.bottom)
  }
  return { cell, gap }
}

/** The atlas's own pages, untouched but for premultiplying. */
export function sourceSheet(scene: SpriteScene, premultiply: boolean): Sheet {
  return sheetOf(scene, ['source', premultiply], () => ({ kind: 'whole', premultiply }))
}

/** Premultiplied pages on which no frame reads another. Only pages that lack the padding are laid out again. */
export function paddedSheet(scene: SpriteScene, reach: Reach): Sheet {
  const { atlas, view } = scene
  if (scene.atlasAsIs) return sourceSheet(scene, true)
  return sheetOf(scene, ['padded', reach], (frames) => {
    if (!frames.some((index) => lacksPadding(atlas, index, reach))) return { kind: 'whole', premultiply: true }
    return {
      kind: 'repacked',
      key: 'padded',
      spacing: spacingFor(atlas, frames, reach),
      extent: (index) => atlas.frames[index].rect,
      paint(index, into, shift) {
        const { page, rect } = atlas.frames[index]
        copyPremultiplied(straightImage(atlas.pages[page]), rect, into, shift, view.colorSpace === 'linear')
      },
    }
  })
}
