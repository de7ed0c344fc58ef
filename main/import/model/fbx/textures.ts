/** The image behind an FBX texture, which may be embedded, and may lie at the end of a chain of other textures. */
import { oncePer } from '../../../../core/base/cache.ts'
import { baseName } from '../../../../core/base/names.ts'
import { openImage } from '../../image.ts'
import type { ImageSource } from '../asset.ts'
import type { ModelFiles } from '../model-files.ts'
import type { PlainTexture } from '../plain-material.ts'
import { textOf, type Fields } from './fields.ts'
import type { FbxGraph } from './graph.ts'
import { linked, type FbxObject } from './objects.ts'

export interface FbxTexture extends PlainTexture {
  uvName: string
}

const TEXTURES = ['Texture', 'LayeredTexture']
const MAX_CHAIN = 100

function fileNamesOf(fields: Fields): string[] {
  return ['RelativeFilename', 'FileName', 'Filename'].map((name) => fields.text(name)).filter(Boolean)
}

/** By file name, since only the first Video object for a file holds its bytes. Text FBX has them in base 64. */
function embeddedImages(objects: FbxObject[]): Map<string, ImageSource> {
  const images = new Map<string, ImageSource>()
  for (const video of objects.filter(({ type }) => type === 'Video')) {
    const fields = video.fields()
    const pieces = fields.values('Content').filter((piece) => typeof piece !== 'number' && piece.length > 0)
    const [file] = fileNamesOf(fields)
    if (pieces.length === 0 || file === undefined) continue
    const name = baseName(file)
    const open: ImageSource['open'] = () => {
      const bytes = Buffer.concat(pieces.map((it) => (Buffer.isBuffer(it) ? it : Buffer.from(textOf(it), 'base64'))))
      return openImage({ name, bytes })
    }
    images.set(file, { name, open })
  }
  return images
}

export function isTexture({ type }: FbxObject): boolean {
  return TEXTURES.includes(type)
}

/**
 * The reader gives the first image that a texture leads to: its own, its bottom layer's, or that of a map that feeds it.
 * A procedural texture has none.
 */
export function textureReader(
  { objects, propertiesOf }: FbxGraph,
  files: ModelFiles,
): (texture: FbxObject) => FbxTexture | undefined {
  const embedded = embeddedImages(objects)

  const own = oncePer((texture: FbxObject): FbxTexture | undefined => {
    const properties = propertiesOf(texture)
    // The OSL and Arnold maps of 3ds Max have their file as a parameter.
    const parameters = properties.names().filter((name) => /\|filename$/i.test(name))
    const names = [
      ...[texture, ...linked(texture, 'Video')].flatMap(({ fields }) => fileNamesOf(fields())),
      ...parameters.map((name) => textOf(properties.values(name)![0])).filter(Boolean),
    ]
    if (names.length === 0) return undefined
    return {
      image: names.map((name) => embedded.get(name)).find(Boolean) ?? files.image([...new Set(names)]),
      clamped: ['U', 'V'].map((axis) => properties.number(`WrapMode${axis}`, 0) === 1),
      offset: properties.triple('Translation', 0),
      scale: properties.triple('Scaling', 1),
      uvName: textOf(properties.values('UVSet')?.[0]),
    }
  })

  return oncePer((texture: FbxObject) => {
    const chain = new Set([texture])
    for (const each of chain) {
      if (own(each)) return own(each)
      for (const { object } of each.links) if (isTexture(object) && chain.size < MAX_CHAIN) chain.add(object)
    }
    return undefined
  })
}
