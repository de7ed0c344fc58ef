/** Starling and Sparrow XML. Unlike the other formats, it gives a rotated frame's size as it lies on the page. */
import { XMLParser } from 'fast-xml-parser'
import { z } from 'zod'
import type { Frame } from '../scene/atlas.ts'
import { numeric, validated, type Sheet } from './sheet.ts'
import { checkXml } from './xml.ts'

const subTextureSchema = z.object({
  name: z.string(),
  x: numeric,
  y: numeric,
  width: numeric,
  height: numeric,
  rotated: z.stringbool().default(false),
  frameX: numeric.default(0),
  frameY: numeric.default(0),
  frameWidth: numeric.default(0),
  frameHeight: numeric.default(0),
  pivotX: numeric.optional(),
  pivotY: numeric.optional(),
})
const documentSchema = z.object({
  TextureAtlas: z.object({
    imagePath: z.string().optional(),
    width: numeric.optional(),
    height: numeric.optional(),
    SubTexture: z.array(subTextureSchema, 'expected the SubTexture elements of the Starling format'),
  }),
})

export function readStarling(text: string): Sheet {
  checkXml(text)
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    // Without this, character references such as &#233; are left as they are.
    htmlEntities: true,
    isArray: (tag) => tag === 'SubTexture',
  })
  const { imagePath, width, height, SubTexture } = validated(documentSchema, parser.parse(text)).TextureAtlas
  return {
    format: 'starling-xml',
    pages: [{ file: imagePath, size: width && height ? { width, height } : undefined }],
    frames: () => SubTexture.map(frameOf),
  }
}

function frameOf(entry: z.output<typeof subTextureSchema>): Frame {
  const { name, x, y, width, height, rotated, frameWidth, frameHeight, pivotX, pivotY } = entry
  const trimmed = frameWidth > 0 && frameHeight > 0
  const upright = rotated ? { width: height, height: width } : { width, height }
  const sourceSize = trimmed ? { width: frameWidth, height: frameHeight } : upright
  return {
    name,
    page: 0,
    rect: { x, y, width, height },
    rotation: rotated ? 'clockwise' : 'none',
    sourceSize,
    trim: trimmed ? { x: -entry.frameX, y: -entry.frameY } : { x: 0, y: 0 },
    ...((pivotX ?? pivotY) !== undefined && {
      pivot: { x: (pivotX ?? 0) / sourceSize.width, y: (pivotY ?? 0) / sourceSize.height },
    }),
  }
}
