/** FBX materials: Lambert and Phong, and the physical ones of Maya and 3ds Max. */
import type { PlainMaterial, PlainTexture } from '../gltf-builder.ts'
import { linked, textOf, type FbxGraph, type FbxObject, type Fields, type Properties } from './graph.ts'

export interface FbxMaterial extends PlainMaterial {
  uvSet?: string
}

/** The properties that each kind of map is connected to, likeliest first. */
const SOCKETS = {
  color: ['DiffuseColor', 'baseColor', 'TEX_color_map', 'base_color_map'],
  normal: ['NormalMap', 'normalCamera', 'TEX_normal_map', 'norm_map', 'bump_map'],
  emissive: ['EmissiveColor', 'emissionColor', 'TEX_emissive_map', 'emit_color_map', 'emission_map'],
}
const PHYSICAL_COLORS = ['Maya|base_color', 'Maya|baseColor', '3dsMax|Parameters|base_color', '3dsMax|main|basecolor']

function fileOf(fields: Fields): string {
  return fields.text('RelativeFilename') || fields.text('FileName') || fields.text('Filename')
}

/**
 * Embedded images by file name, since only the first Video object for a file holds its bytes. Text FBX has them in base
 * 64.
 */
function embeddedImages(objects: FbxObject[]): Map<string, Uint8Array> {
  const images = new Map<string, Uint8Array>()
  for (const video of objects.filter(({ type }) => type === 'Video')) {
    const fields = video.fields()
    const pieces = fields.values('Content')
    const bytes = Buffer.concat(pieces.map((it) => (Buffer.isBuffer(it) ? it : Buffer.from(textOf(it), 'base64'))))
    if (bytes.length > 0) images.set(fileOf(fields), bytes)
  }
  return images
}

function opacityOf(properties: Properties): number {
  if (properties.sets('Opacity')) return properties.number('Opacity', 1)
  const [r, g, b] = properties.triple('TransparentColor', 0)
  return 1 - (properties.number('TransparencyFactor', 0) * (r + g + b)) / 3
}

/**
 * The texture connected to one of `sockets`, or the bottom layer of a layered one. A socket's name may have its
 * program's as a prefix, as in `Maya|TEX_color_map`.
 */
function textureAt({ links }: FbxObject, sockets: string[]): FbxObject | undefined {
  const [texture] = sockets.flatMap((socket) =>
    links.flatMap(({ object, property }) => {
      if (property?.split('|').at(-1) !== socket) return []
      return object.type === 'Texture' ? object : linked(object, 'Texture')
    }),
  )
  return texture
}

export function materialReader({ objects, propertiesOf }: FbxGraph): (material: FbxObject) => FbxMaterial {
  const embedded = embeddedImages(objects)

  function mapOf(texture?: FbxObject): (PlainTexture & { uvSet: string }) | undefined {
    if (!texture) return undefined
    const names = [texture, ...linked(texture, 'Video')].map(({ fields }) => fileOf(fields())).filter(Boolean)
    const file = names.find((name) => embedded.has(name)) ?? names.at(0)
    if (file === undefined) return undefined
    const properties = propertiesOf(texture)
    return {
      file,
      bytes: embedded.get(file),
      clamped: ['U', 'V'].map((axis) => properties.number(`WrapMode${axis}`, 0) === 1),
      offset: properties.triple('Translation', 0),
      scale: properties.triple('Scaling', 1),
      uvSet: textOf(properties.values('UVSet')?.[0]),
    }
  }

  return (material) => {
    const properties = propertiesOf(material)
    const colorOf = (kind: string, fallback: number): number[] =>
      properties.triple(`${kind}Color`, fallback).map((channel) => channel * properties.number(`${kind}Factor`, 1))
    const physical = PHYSICAL_COLORS.find((name) => properties.sets(name))
    const [color, normal, emissive] = Object.values(SOCKETS).map((sockets) => mapOf(textureAt(material, sockets)))
    return {
      name: material.name,
      color: physical ? properties.triple(physical, 1) : colorOf('Diffuse', 0.8),
      opacity: opacityOf(properties),
      emissive: colorOf('Emissive', 0),
      maps: { color, normal, emissive },
      uvSet: (color ?? normal)?.uvSet,
    }
  }
}
