/** Turns the preview's GPU atlas into files: its pages, and its descriptors in their original formats. */
import { boxOf, moved, rectOf, type Box } from '../../base/box.ts'
import { within } from '../../base/errors.ts'
import { blankImage, copyRect, type Image } from '../../base/image.ts'
import { addTo } from '../../base/lists.ts'
import { stemOf, uniqueNamer } from '../../base/names.ts'
import type { OutputFile } from '../../base/output-file.ts'
import type { Vec2 } from '../../base/vectors.ts'
import { ANIMATE_FORMAT } from '../../formats/atlas/animate.ts'
import { marginOf, type FrameMove } from '../../formats/atlas/rewrite.ts'
import { writeTexturePacker } from '../../formats/atlas/texture-packer.ts'
import { rewriteDescriptor } from '../../formats/atlas/write-descriptor.ts'
import { pageVector, type Atlas, type Frame } from '../../scene/atlas.ts'
import type { PackedFrame } from '../../techniques/shared/sprite/gpu-atlas.ts'
import type { Reach } from '../../techniques/shared/sprite/reach.ts'
import { evened, layOutPage, layOutWhole, type GrownFrame, type PageLayout } from './lay-out.ts'
import { bleedOutward } from './paint.ts'

export interface AtlasRecipe {
  /** In the atlas's order. */
  packedFrames: PackedFrame[]
  reach: Reach
  /** The box on the GPU atlas that a frame's new rectangle must hold. */
  boxOf(packedFrame: PackedFrame): Box
  /** Frames that get neither room nor a shadow, by index. A page with no other is written as it is. */
  scenery?: Set<number>
  /** The shader adds whatever colour lies under zero alpha, so new room must stay black. */
  showsHiddenColour?: boolean
  /**
   * Paints over a frame's own texels, which are already on the page. `shift` maps the GPU atlas's coordinates to the
   * page's.
   */
  paint?(index: number, page: Image, shift: Vec2): void
}

export interface BakedAtlas {
  files: OutputFile[]
  /** The names of the files to open in order to load the atlas again. */
  entries: string[]
}

function fills({ rect, rotation }: Frame, { width, height }: Image): boolean {
  return rotation === 'none' && rect.width === width && rect.height === height
}

/** The frame with its rectangle grown to `box`, and its art where it was. */
function grownFrame({ frame, box }: GrownFrame, page: number, shift: Vec2): Frame {
  const own = boxOf(frame.rect)
  const roomBefore = (axis: Vec2): number => {
    const [x, y] = pageVector(frame, axis)
    return x > 0
      ? own.left - box.left
      : x < 0
        ? box.right - own.right
        : y > 0
          ? own.top - box.top
          : box.bottom - own.bottom
  }
  const trim = { x: frame.trim.x - roomBefore([1, 0]), y: frame.trim.y - roomBefore([0, 1]) }
  return { ...frame, page, rect: rectOf(moved(box, shift)), trim }
}

/** Lays out and paints one page, and records each of its frames' old and new rectangles in `moves`. */
function bakePage(atlas: Atlas, pageIndex: number, recipe: AtlasRecipe, moves: FrameMove[]): Image {
  const { name, image: source, premultiplied } = atlas.pages[pageIndex]
  const sharing = new Map<string, number[]>()
  atlas.frames.forEach(({ page, rect, rotation }, index) => {
    if (page === pageIndex) addTo(sharing, JSON.stringify([rect, rotation]), index)
  })
  const groups = [...sharing.values()]
  const isScenery = (index: number): boolean => recipe.scenery?.has(index) === true
  if (groups.flat().every(isScenery)) {
    for (const index of groups.flat()) moves[index] = { from: atlas.frames[index], to: atlas.frames[index] }
    return source
  }
  const hasNoTrim = atlas.sources.some(({ format, pages }) => format === 'unity-meta' && pages.includes(pageIndex))
  let grown = groups.map(([first]): GrownFrame => {
    const packed = recipe.packedFrames[first]
    const each = { ...packed, box: isScenery(first) ? boxOf(packed.frame.rect) : recipe.boxOf(packed) }
    return hasNoTrim ? evened(each) : each
  })
  let layout: PageLayout
  if (groups.length === 1 && fills(atlas.frames[groups[0][0]], source)) {
    const whole = layOutWhole(name, grown[0], recipe.reach)
    ;[layout, grown] = [whole, [whole.grown]]
  } else layout = layOutPage(name, source, grown, recipe.reach)

  const image = blankImage(layout.size)
  groups.forEach((group, at) => {
    const [shift, inPreview, { rect }] = [layout.shifts[at], grown[at].frame.rect, atlas.frames[group[0]]]
    copyRect(source, rect, image, [inPreview.x + shift[0] - rect.x, inPreview.y + shift[1] - rect.y])
    if (!premultiplied && !recipe.showsHiddenColour)
      bleedOutward(image, moved(boxOf(inPreview), shift), moved(grown[at].box, shift))
    if (!isScenery(group[0])) recipe.paint?.(group[0], image, shift)
    for (const index of group) {
      const to = grownFrame({ ...recipe.packedFrames[index], box: grown[at].box }, pageIndex, shift)
      moves[index] = { from: atlas.frames[index], to }
    }
  })
  return image
}

export function bakeAtlas(atlas: Atlas, recipe: AtlasRecipe, mipmaps: boolean): BakedAtlas {
  const moves: FrameMove[] = []
  const images = atlas.pages.map((_, index) => bakePage(atlas, index, recipe, moves))
  // Files from several folders end up in one, so their names must be made unique.
  const [imageStem, descriptorStem] = [uniqueNamer(), uniqueNamer()]
  const pages = images.map(({ width, height }, index) => ({
    file: `${imageStem(stemOf(atlas.pages[index].name))}.png`,
    size: { width, height },
    oldSize: atlas.pages[index].image,
  }))
  const byName = new Map(moves.map((move) => [move.from.name, move]))
  const frames = moves.map(({ to }) => to)
  const shared = { margin: marginOf(frames), needsMipmaps: mipmaps }

  const sources = atlas.sources.filter(({ format }) => format !== ANIMATE_FORMAT)
  const descriptors = sources.map((source): OutputFile => {
    const own = source.pages.map((index) => pages[index])
    const stem = stemOf(source.name)
    const rewrite = {
      ...shared,
      pages: own,
      moves: source.frames.map((name) => (name === null ? null : byName.get(name)!)),
    }
    return {
      name:
        source.format === 'unity-meta' ? `${own[0].file}.meta` : descriptorStem(stem) + source.name.slice(stem.length),
      content: within(source.name, () => rewriteDescriptor(source.format, source.text, rewrite)),
    }
  })
  const isLoneImage = atlas.sources.length === 0 && frames.length === 1 && fills(frames[0], images[0])
  pages.forEach((page, index) => {
    if (isLoneImage || sources.some((source) => source.pages.includes(index))) return
    const own = frames.filter((frame) => frame.page === index)
    descriptors.push({
      name: `${descriptorStem(stemOf(page.file))}.json`,
      content: writeTexturePacker(page, own, atlas.pages[index].premultiplied),
    })
  })
  return {
    files: [...descriptors, ...pages.map(({ file }, index) => ({ name: file, content: images[index] }))],
    entries: isLoneImage ? [pages[0].file] : descriptors.map(({ name }) => name),
  }
}
