/** A 2D texture as a part of an image, however it is wrapped, and the quad that draws a part of it. */
import type { ReadonlyMat2d } from 'gl-matrix'
import { boxOf, moved, overlapOf, rectOf, type Box } from '../../../../../core/base/box.ts'
import { perObject } from '../../../../../core/base/cache.ts'
import type { Rect, Size } from '../../../../../core/base/image.ts'
import type { Vec2 } from '../../../../../core/base/vectors.ts'
import { countIn, numberIn, numbersIn, type Properties } from '../../../../../core/formats/levels/godot/properties.ts'
import type { Resource, Variant } from '../../../../../core/formats/levels/godot/variant.ts'
import type { ImageSource } from '../../../model/asset.ts'
import type { PlacedSprite } from '../../placed-sprite.ts'
import { ImportedFile, type Loader } from '../loader.ts'
import type { Textures } from '../textures.ts'
import { product, scaling, shift } from './space.ts'

export interface Picture extends Size {
  image: PlacedSprite['image']
  /** The image's texels for each of the texture's. They differ where Godot scales the image as it imports it. */
  density: Vec2
  /** Where its top left corner lies in the image, in the texture's texels. */
  origin: Vec2
  /** The part of the image that an AtlasTexture may show, in the same texels. */
  window?: Box
}

export interface Quad extends Pick<PlacedSprite, 'image' | 'repeats'> {
  region: Rect
  itemFromRegion: ReadonlyMat2d
  tint?: number[]
}

/** An AtlasTexture may be cut from another, or by mistake from itself. */
const MAX_WRAPPERS = 16

export function rectIn(properties: Properties, key: string): Rect {
  const [x, y, width, height] = numbersIn(properties, key, [0, 0, 0, 0])
  return { x, y, width, height }
}

export function wholeOf({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height }
}

/** `itemFromPart` takes texels from the part's top left corner. There is no quad for a part that lies outside. */
export function quadsOf(picture: Picture, part: Rect, itemFromPart: ReadonlyMat2d, repeats = false): Quad[] {
  const { image, density, origin, window } = picture
  const wanted = moved(boxOf(part), origin)
  const shown = overlapOf(wanted, window ?? wanted)
  if (!shown) return []
  const { x, y, width, height } = rectOf(shown)
  const region = { x: x * density[0], y: y * density[1], width: width * density[0], height: height * density[1] }
  const itemFromRegion = product(
    itemFromPart,
    shift(x - wanted.left, y - wanted.top),
    scaling(1 / density[0], 1 / density[1]),
  )
  return [{ image, region, itemFromRegion, repeats: repeats && !window }]
}

function cutFrom(atlas: Picture, properties: Properties): Picture {
  const [stated, margin] = [rectIn(properties, 'region'), rectIn(properties, 'margin')]
  const [width, height] = [Math.floor(stated.width) || atlas.width, Math.floor(stated.height) || atlas.height]
  const box = moved(boxOf({ ...stated, width, height }), atlas.origin)
  return {
    ...atlas,
    width: width + margin.width,
    height: height + margin.height,
    origin: [box.left - margin.x, box.top - margin.y],
    window: overlapOf(box, atlas.window ?? box) ?? boxOf(wholeOf({ width: 0, height: 0 })),
  }
}

function importedSize(texture: Resource, { maxSide = Infinity }: ImageSource, size: Size): Size {
  if (texture.type.startsWith('GradientTexture')) {
    const isStrip = texture.type.endsWith('1D')
    const width = countIn(texture.properties, 'width', isStrip ? 256 : 64, 1)
    return { width, height: isStrip ? 1 : countIn(texture.properties, 'height', 64, 1) }
  }
  const share = Math.min(1, maxSide / Math.max(size.width, size.height))
  return { width: Math.ceil(size.width * share), height: Math.ceil(size.height * share) }
}

export class Pictures {
  constructor(
    private readonly loader: Loader,
    private readonly textures: Textures,
  ) {}

  /** Undefined for no texture, and for one that cannot be drawn, which is reported. */
  async of(value: Variant | undefined, depth = 0): Promise<Picture | undefined> {
    const texture = depth < MAX_WRAPPERS ? await this.loader.load(value) : undefined
    if (!texture) return undefined
    const { type, properties } = texture
    const inner = (key: string): Promise<Picture | undefined> => this.of(properties.get(key), depth + 1)
    if (type === 'CanvasTexture') return inner('diffuse_texture')
    if (type === 'AnimatedTexture') return inner(`frame_${numberIn(properties, 'current_frame', 0)}/texture`)
    if (type !== 'AtlasTexture') return this.plain(texture)
    const atlas = await inner('atlas')
    return atlas && cutFrom(atlas, properties)
  }

  private readonly plain = perObject(async (texture: Resource): Promise<Picture | undefined> => {
    const source = await this.textures.of(texture)
    const opened = source && (await this.loader.reporting(source.open()))
    if (!source || !opened) return undefined
    const image =
      texture instanceof ImportedFile
        ? texture.path
        : { name: source.name, image: await opened.decode(), premultiplied: false }
    const size = importedSize(texture, source, opened.size)
    return {
      ...size,
      image,
      origin: [0, 0],
      density: [opened.size.width / size.width, opened.size.height / size.height],
    }
  })
}
