/** FBX materials: Lambert and Phong, and the physical ones that Maya and 3ds Max write as properties of their own. */
import { sum } from '../../../../core/base/lists.ts'
import type { MaterialSource } from '../asset.ts'
import { checkCount } from '../limits.ts'
import type { ModelFiles } from '../model-files.ts'
import { materialNotes, materialSource, type MapRole, type PlainMaterial } from '../plain-material.ts'
import type { Note } from '../notes.ts'
import type { Properties } from './fields.ts'
import type { FbxGraph } from './graph.ts'
import { linked, type FbxObject } from './objects.ts'
import { isTexture, textureReader, type FbxTexture } from './textures.ts'

interface FbxMaterial extends PlainMaterial {
  maps: Partial<Record<MapRole, FbxTexture>>
}

/** The properties that each kind of map is connected to, likeliest first, as `keyOf` spells them. */
const SOCKETS: Record<MapRole, string[]> = {
  color: ['basecolormap', 'basecolor', 'colormap', 'diffusecolor', 'diffusemap'],
  normal: ['normalmap', 'normalcamera', 'normmap', 'bumpmap'],
  emissive: ['emissivecolor', 'emissioncolor', 'emissioncolormap', 'emissivemap', 'emitcolormap', 'emissionmap'],
  opacity: [
    'cutoutmap',
    'alphamap',
    'geometryopacitymap',
    'opacitymap',
    'maskmap',
    'opacity',
    'transparentcolor',
    'transparencyfactor',
  ],
  transmission: ['transparencymap', 'transmissionmap', 'transmissionweightmap', 'transmission'],
}
/** By the `alphaMode` of the glTF material in 3ds Max, which counts from 1. */
const ALPHA_MODES = [undefined, 'opaque', 'cutout', 'blend'] as const

/** Makes `3dsMax|main|base_color_map` and `Maya|TEX_color_map` into `basecolormap` and `colormap`. */
function keyOf(property: string): string {
  const name = property.slice(property.lastIndexOf('|') + 1).toLowerCase()
  return name.replace(/^texmap_?(.*)/, '$1map').replace(/^tex_|_/g, '')
}

/** The numbers of the properties that a program has added under its own name, by `keyOf`. */
function parametersOf(properties: Properties): Map<string, number[]> {
  const names = properties.names().filter((name) => name.includes('|') && properties.values(name)!.length > 0)
  return new Map(names.map((name) => [keyOf(name), properties.values(name)!.map(Number)]))
}

function meanOf(values: number[]): number {
  return sum(values) / values.length
}

/** Maya states transparency in the colour, with a factor of 1. Other programs state it in the factor alone. */
function classicOpacity(properties: Properties): number {
  if (properties.sets('Opacity')) return properties.number('Opacity', 1)
  const [factor, tint] = [properties.number('TransparencyFactor', 0), meanOf(properties.triple('TransparentColor', 0))]
  return 1 - factor * (tint === 0 && factor < 1 ? 1 : tint)
}

function materialOf(
  { name, links }: FbxObject,
  properties: Properties,
  textureOf: (texture: FbxObject) => FbxTexture | undefined,
): FbxMaterial {
  const parameters = parametersOf(properties)
  const number = (key: string): number | undefined => parameters.get(key)?.[0]
  const hasGlass = number('enabletransmission') !== 0
  const sockets = links
    .flatMap(({ object, property }) => (property && isTexture(object) ? { object, key: keyOf(property) } : []))
    .filter(({ key }) => number(`${key}on`) !== 0 && number(`use${key}`) !== 0)
  const maps: FbxMaterial['maps'] = {}
  const used = new Set<FbxObject>()
  for (const [role, keys] of Object.entries(SOCKETS) as [MapRole, string[]][]) {
    const textures = keys.flatMap((wanted) => sockets.filter(({ key }) => key === wanted).map(({ object }) => object))
    const texture = role === 'transmission' && !hasGlass ? undefined : textures.find(textureOf)
    maps[role] = texture && textureOf(texture)
    if (texture && linked(texture, 'Texture').length < 2) used.add(texture)
  }

  const colorOf = (kind: string, color: number[]): number[] =>
    color.map((channel) => channel * properties.number(`${kind}Factor`, 1))
  const base = parameters.get('basecolor')
  const alpha = ALPHA_MODES[number('alphamode') ?? 0]
  // What 3ds Max writes in the classic properties of a physical material is only its viewport's look.
  const physicalOpacity = alpha ? (base?.[3] ?? 1) : meanOf(parameters.get('opacity') ?? [1])
  const transmission = number('transmission') ?? number('transmissionweight') ?? number('transparency') ?? 0
  const physicalGlow = properties.sets('EmissiveColor') ? undefined : parameters.get('emissioncolor')
  const glow = maps.emissive ? [1, 1, 1] : (physicalGlow?.slice(0, 3) ?? properties.triple('EmissiveColor', 0))
  return {
    name,
    color:
      base && base.length >= 3
        ? base
        : colorOf('Diffuse', properties.triple(properties.values('DiffuseColor') ? 'DiffuseColor' : 'Diffuse', 0.8)),
    // A map replaces the value that it is connected to.
    opacity: maps.opacity ? 1 : base ? physicalOpacity : classicOpacity(properties),
    transmission: hasGlass ? transmission : 0,
    emissive: colorOf('Emissive', glow).map(
      (channel) => channel * (physicalGlow || maps.emissive ? (number('emission') ?? 1) : 1),
    ),
    maps,
    hasOtherMaps: sockets.some(({ object }) => !used.has(object)),
    alpha: alpha ?? (parameters.has('maskthreshold') ? 'cutout' : undefined),
    cutoff: number('alphacutoff') ?? number('maskthreshold'),
    doubleSided: Boolean(number('doublesided')),
    unlit: Boolean(number('unlit')),
  }
}

/** A texture names its UVs, so the result is a function of `uvNames`, the sets of the mesh that a material is on. */
export function readMaterials(
  graph: FbxGraph,
  models: FbxObject[],
  files: ModelFiles,
  notes: Note[],
): (material: FbxObject, uvNames: string[]) => MaterialSource {
  const textureOf = textureReader(graph, files)
  const objects = new Set(models.flatMap((model) => linked(model, 'Material')))
  checkCount('materials', objects.size)
  const materials = new Map([...objects].map((it) => [it, materialOf(it, graph.propertiesOf(it), textureOf)]))
  notes.push(...materialNotes([...materials.values()]))
  const sources = new Map<string, MaterialSource>()
  return (object, uvNames) => {
    const material = materials.get(object)!
    const maps = Object.entries(material.maps).flatMap(([role, map]) =>
      map ? [[role, { ...map, uvSet: Math.max(0, uvNames.indexOf(map.uvName)) }] as const] : [],
    )
    const key = [object.id, ...maps.map(([, { uvSet }]) => uvSet)].join()
    if (!sources.has(key)) sources.set(key, materialSource({ ...material, maps: Object.fromEntries(maps) }))
    return sources.get(key)!
  }
}
