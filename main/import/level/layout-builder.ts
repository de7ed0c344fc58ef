/** Turns a 2D scene into an atlas of its own textures and a sprite layout, as its camera sees it. */
import { basename } from 'node:path'
import { mat2d } from 'gl-matrix'
import { boxOf, overlapOf, type Box } from '../../../core/base/box.ts'
import { oncePer } from '../../../core/base/cache.ts'
import { hexOf, type Rgb } from '../../../core/base/color.ts'
import type { Finding } from '../../../core/base/finding.ts'
import type { Size } from '../../../core/base/image.ts'
import { countChecker } from '../../../core/base/limits.ts'
import { sumOf } from '../../../core/base/lists.ts'
import { stemOf, uniqueNamer } from '../../../core/base/names.ts'
import { clamped } from '../../../core/base/numbers.ts'
import { plural } from '../../../core/base/units.ts'
import type { Vec2 } from '../../../core/base/vectors.ts'
import { plainFrame } from '../../../core/formats/atlas/descriptor.ts'
import type { Atlas, AtlasPage, Frame } from '../../../core/scene/atlas.ts'
import { layoutFit } from '../../../core/scenes/sprites/layout.ts'
import { MAX_COORDINATE, MAX_SPRITES } from '../../../core/scenes/sprites/params.ts'
import { importedParams } from '../../../core/scenes/sprites/texture-imports.ts'
import { ImageSet } from '../image-set.ts'
import { openImage } from '../image.ts'
import { TextureImports } from '../texture-imports.ts'
import { piecesOf, type Piece } from './layout-pieces.ts'
import { NothingToDraw, type NotDrawn } from './not-drawn.ts'
import type { CameraView, PlacedSprite } from './placed-sprite.ts'
import type { LevelContent, LevelRequest } from './reader.ts'

type Pages = Map<PlacedSprite['image'], AtlasPage>

const USUAL_SCREEN: Vec2 = [1920, 1080]
/** Sprites are kept if a screen of any shape up to this long would show them. */
const MAX_ASPECT = 2.4
/** A sprite that spans more than this share of the view's width is taken for a backdrop or the ground. */
const MAX_CASTER_SHARE = 0.5

const checkCount = countChecker("the camera's view", { sprites: MAX_SPRITES })

/** A phone's screen, turned to suit a view of this size. */
export function usualScreen([width, height]: Vec2): Vec2 {
  return width >= height ? USUAL_SCREEN : [USUAL_SCREEN[1], USUAL_SCREEN[0]]
}

function seenBox([width, height]: Vec2, keep: CameraView['keep']): Box {
  const across = keep === 'width' || (keep === 'both' && height > width) ? width : Math.max(width, MAX_ASPECT * height)
  const down = keep === 'height' || (keep === 'both' && width >= height) ? height : Math.max(height, MAX_ASPECT * width)
  return boxOf({ x: (width - across) / 2, y: (height - down) / 2, width: across, height: down })
}

async function piecesIn(
  sprites: Iterable<PlacedSprite>,
  layoutFromWorld: mat2d,
  seen: Box,
  { files, notDrawn }: LevelRequest,
): Promise<Piece[]> {
  const sizeOf = oncePer(async (image: PlacedSprite['image']): Promise<Size | undefined> =>
    typeof image === 'string' ? (await notDrawn.orMissing(() => files.read(image).then(openImage)))?.size : image.image,
  )
  const pieces: Piece[] = []
  for (const sprite of sprites) {
    const size = await sizeOf(sprite.image)
    if (!size) continue
    for (const piece of piecesOf(sprite, size, layoutFromWorld, seen)) {
      const { position, stretch } = piece.pose
      const fits = [...position!, ...stretch].every((part) => Math.abs(part) <= MAX_COORDINATE)
      if (fits) checkCount('sprites', pieces.push(piece), 'at least')
      else notDrawn.addOnce('unsupported', `${sprite.name}, which is hundreds of screens across`)
    }
  }
  return pieces
}

/** Each texture is a page of its own, so that batches break where they do in the engine. */
async function pagesOf(pieces: Piece[], imports: TextureImports, notDrawn: NotDrawn): Promise<Pages> {
  const images = [...new Set(pieces.map(({ sprite }) => sprite.image))]
  const imageSet = new ImageSet((path) => imports.files.read(path))
  for (const image of images) if (typeof image === 'string') await imageSet.open(image)
  const pages: Pages = new Map()
  for (const image of images) {
    const page =
      typeof image === 'string'
        ? await notDrawn.orMissing(async () => imports.pageOf(await imageSet.open(image)))
        : image
    if (page) pages.set(image, page)
  }
  return pages
}

/** The atlas, and each piece's frame in it. */
function atlasOf(name: string, pieces: Piece[], pages: Pages): [Atlas, Frame[]] {
  const atlas: Atlas = { name, pages: [...pages.values()], frames: [], animations: {}, sources: [] }
  const pageOf = new Map([...pages.keys()].map((image, page) => [image, page]))
  const known = new Map<string, Frame>()
  const unique = uniqueNamer()
  const frames = pieces.map(({ sprite, rect }) => {
    const page = pageOf.get(sprite.image)!
    const key = [page, rect.x, rect.y, rect.width, rect.height].join()
    if (!known.has(key)) {
      const stem = stemOf(atlas.pages[page].name)
      const frameName = unique(sprite.frameName ?? (sprite.region ? `${stem} ${rect.x},${rect.y}` : stem))
      known.set(key, plainFrame(frameName, page, rect, rect.x, rect.y))
    }
    return known.get(key)!
  })
  return [{ ...atlas, frames: [...known.values()] }, frames]
}

/** A dot would split a parameter's path, and a table lists the keys that are numbers before the others. */
function idOf(name: string): string {
  return name.replaceAll('.', '_').replace(/^(\d*|__proto__)$/, 'sprite $1')
}

function castersGuessed(subject: string, casters: number, all: number): Finding {
  return {
    code: 'casters-guessed',
    severity: 'info',
    subject,
    message: `${casters} of ${plural(all, 'sprite')} in view cast a shadow: all but tiles and what is over half the screen wide.`,
    fix: { text: 'Switch a shadow in the Layout tab, or set layout.ID.casts.' },
  }
}

/**
 * `sprites` are in drawing order. An image that cannot be read is counted as not drawn. Throws an InputError if the
 * camera sees no sprite, or more than a layout holds.
 */
export async function buildLayout(
  sprites: Iterable<PlacedSprite>,
  view: CameraView,
  request: LevelRequest,
  imports = new TextureImports(request.files),
): Promise<LevelContent> {
  const { keep, background } = view
  const screen = view.screen ?? usualScreen(view.size)
  const { zoom } = layoutFit({ screen, layoutView: { size: view.size, keep } })
  const size = view.size.map((side) => Number((side * zoom).toFixed(3))) as Vec2
  const layoutFromWorld = mat2d.multiply([0, 0, 0, 0, 0, 0], [zoom, 0, 0, zoom, 0, 0], view.viewFromWorld)
  const seen = await piecesIn(sprites, layoutFromWorld, seenBox(size, keep), request)
  const pages = await pagesOf(seen, imports, request.notDrawn)
  const pieces = seen.filter(({ sprite }) => pages.has(sprite.image))
  const viewBox = boxOf({ x: 0, y: 0, width: size[0], height: size[1] })
  const inView = pieces.filter(({ bounds }) => overlapOf(bounds, viewBox))
  if (inView.length === 0) throw new NothingToDraw('its camera sees no sprite that can be drawn')

  const [art, frames] = atlasOf(stemOf(request.path), pieces, pages)
  const casts = ({ sprite, bounds }: Piece): boolean =>
    !sprite.isScenery && bounds.right - bounds.left <= MAX_CASTER_SHARE * size[0]
  const unique = uniqueNamer()
  const layout = pieces.map((piece, index) => {
    const [red, green, blue, opacity] = (piece.sprite.tint ?? [1, 1, 1, 1]).map((part) => clamped(part, 0, 1))
    const tint = hexOf([red, green, blue] as Rgb, 'gamma')
    const entry = { frame: frames[index].name, ...piece.pose, tint, opacity, casts: casts(piece) }
    return [unique(idOf(piece.sprite.name)), entry] as const
  })
  const isPixelArt = sumOf(inView, ({ sprite }) => (sprite.nearest ? 1 : -1)) > 0
  const casting = new Set(frames.filter((_, index) => casts(pieces[index])).map(({ page }) => art.pages[page]))
  return {
    art,
    params: {
      layout: Object.fromEntries(layout),
      layoutView: { size, keep },
      screen,
      background,
      'atlas.filter': isPixelArt ? 'nearest' : 'bilinear',
      ...importedParams(art.pages, casting.size > 0 ? [...casting] : art.pages),
    },
    findings: [castersGuessed(basename(request.path), inView.filter(casts).length, inView.length), ...imports.findings],
  }
}
