import { blankImage, texelsOf, type Image, type Rect, type Size } from '../base/image.ts'
import type { Vec2 } from '../base/vectors.ts'
import type { Filter, TextureFormat } from '../frame/pass.ts'

/** Which way the packer turned a frame by 90° to store it. */
export type Rotation = 'none' | 'clockwise' | 'counterclockwise'

export interface Frame {
  /** Unique within the atlas. */
  name: string
  page: number
  /** The texels that the frame occupies on its page: width and height are swapped if it is rotated. */
  rect: Rect
  rotation: Rotation
  /** The upright sprite before its transparent border was trimmed. */
  sourceSize: Size
  /** Where the upright, trimmed art starts within `sourceSize`, from the top left. It may pass the edges. */
  trim: { x: number; y: number }
  /** As a share of `sourceSize`, from the top left. */
  pivot?: { x: number; y: number }
}

/** What an engine does with an image when it imports it for Android. */
export interface TextureImport {
  /** The name of the image or sprite atlas that has these settings. */
  source: string
  format: TextureFormat
  /** The name of its real format, where `format` only stands in for that. */
  unlisted?: string
  /** It is set to be compressed, but its size does not allow that. */
  sizeForbidsCompression?: boolean
  mipmaps: boolean
  filter?: Filter
  /** `bled` is straight alpha with the art's colour spread under transparent texels. */
  alpha: 'straight' | 'bled' | 'premultiplied'
  /** A larger image is shrunk to this many texels a side. */
  maxSide?: number
  /** Its sprites are packed by their outlines. */
  packsTightly?: boolean
}

export interface AtlasPage {
  /** The image's file name, without folders. */
  name: string
  /** `data` starts at a multiple of four bytes in its buffer. */
  image: Image
  /** The stored colours are already multiplied by alpha, as Spine's `pma` says. */
  premultiplied: boolean
  imported?: TextureImport
}

/** One descriptor file of an atlas, kept so that it can be rewritten. */
export interface AtlasSource {
  name: string
  format: string
  text: string
  /**
   * The index of each of the descriptor's pages in the merged atlas, and the name that each of its frames got there.
   * Both are in the reader's order, and an empty frame is null.
   */
  pages: number[]
  frames: (string | null)[]
}

export interface Atlas {
  name: string
  pages: AtlasPage[]
  frames: Frame[]
  /** Frame names in playing order, by animation name. */
  animations: Record<string, string[]>
  /** The descriptors as they were read, for writing back. Empty for loose images. */
  sources: AtlasSource[]
}

/** The size of a frame's trimmed art once it stands upright. */
export function uprightSize({ rect, rotation }: Frame): Size {
  return rotation === 'none' ? { width: rect.width, height: rect.height } : { width: rect.height, height: rect.width }
}

/** Where on its page a point of the upright, trimmed art lies. Both are in texels from the top left. */
export function pagePoint({ rect, rotation }: Frame, x: number, y: number): [number, number] {
  switch (rotation) {
    case 'none':
      return [rect.x + x, rect.y + y]
    case 'clockwise':
      return [rect.x + rect.width - y, rect.y + x]
    case 'counterclockwise':
      return [rect.x + y, rect.y + rect.height - x]
  }
}

/** A copy of a frame's trimmed art, upright. */
export function uprightImage(atlas: Atlas, frame: Frame): Image {
  const page = atlas.pages[frame.page].image
  const indexOf = (x: number, y: number): number => {
    const [pageX, pageY] = pagePoint(frame, x + 0.5, y + 0.5)
    return Math.floor(pageY) * page.width + Math.floor(pageX)
  }
  const first = indexOf(0, 0)
  const stepX = indexOf(1, 0) - first
  const stepY = indexOf(0, 1) - first
  const image = blankImage(uprightSize(frame))
  const [from, to] = [texelsOf(page), texelsOf(image)]
  for (let y = 0, i = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) to[i++] = from[first + y * stepY + x * stepX]
  }
  return image
}

/** Rotates a vector from a frame's upright art to the axes of its page. */
export function pageVector({ rotation }: Frame, vector: Vec2): Vec2 {
  if (rotation === 'none') return vector
  return rotation === 'clockwise' ? [0 - vector[1], vector[0]] : [vector[1], 0 - vector[0]]
}
