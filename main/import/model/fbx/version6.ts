/** FBX 6 keeps a mesh, a light or a camera inside its model. This gives a scene the objects that version 7 would have. */
import { checkGeometryBytes } from '../limits.ts'
import { Fields, textOf } from './fields.ts'
import { fullName, linked, type FbxObject } from './objects.ts'

const TEXTURE_LAYER = /^LayerElement(\w*?)_?Textures?$/
/** The material property that a layer of textures stands for, where that is not the layer's own name. */
const SOCKETS = new Map([
  ['', 'DiffuseColor'],
  ['Transparent', 'TransparentColor'],
  ['Emissive', 'EmissiveColor'],
])
const ATTRIBUTES = ['Light', 'Camera', 'LodGroup']

/** A layer gives each polygon's index, or one for all. */
function indicesOf(layer: Fields, name: string): (polygon: number) => number {
  const array = layer.array(name)
  checkGeometryBytes((array?.length ?? 0) * Float64Array.BYTES_PER_ELEMENT)
  const indices = array?.read() ?? []
  return (polygon) => indices[indices.length === 1 ? 0 : polygon] ?? 0
}

/** Textures belong to polygons. Each material takes those of its first polygon. */
function linkTextures(model: FbxObject, fields: Fields): void {
  const [materials, textures] = ['Material', 'Texture'].map((type) => linked(model, type))
  if (textures.length === 0) return
  const slots = fields.below('LayerElementMaterial')
  const [slotOf, polygons] = [indicesOf(slots, 'Materials'), slots.array('Materials')?.length ?? 1]
  const firstPolygons = new Map<number, number>()
  for (let polygon = polygons - 1; polygon >= 0; polygon--) firstPolygons.set(slotOf(polygon), polygon)
  for (const layer of fields.names()) {
    const kind = TEXTURE_LAYER.exec(layer)?.[1]
    if (kind === undefined) continue
    const property = SOCKETS.get(kind) ?? kind
    const textureOf = indicesOf(fields.below(layer), 'TextureId')
    for (const [slot, { links }] of materials.entries()) {
      const object = textures[textureOf(firstPolygons.get(slot) ?? 0)]
      if (object && !links.some((link) => link.property === property)) links.push({ object, property })
    }
  }
}

export function splitModels(models: FbxObject[]): void {
  const geometries = new Map<string, FbxObject>()
  for (const model of models) {
    if (ATTRIBUTES.includes(model.subtype)) model.links.push({ object: { ...model, type: 'NodeAttribute', links: [] } })
    const fields = model.fields()
    if (!fields.first('Vertices') && !fields.first('Points')) continue
    // Each instance repeats the mesh, under one name.
    const id = fields.text('NodeAttributeName') || model.id
    const links = linked(model, 'Deformer').map((object) => ({ object }))
    const subtype = fields.first('Vertices') ? 'Mesh' : model.subtype
    if (!geometries.has(id)) geometries.set(id, { ...model, id, type: 'Geometry', subtype, links })
    model.links.push({ object: geometries.get(id)! })
    linkTextures(model, fields)
  }
}

/** A take has a channel for each model's transform, which holds one for each of T, R and S, and those one for each axis. */
export function animatedInTakes(models: FbxObject[], takes: Fields): FbxObject[] {
  const channels = (parents: Fields[], name = 'Channel'): Fields[] =>
    parents.flatMap((parent) => parent.all(name).map((record) => new Fields(record.children())))
  const moved = new Set<string>()
  for (const track of channels([takes], 'Take').flatMap((take) => take.all('Model'))) {
    const axes = channels(channels(channels([new Fields(track.children())])))
    if (axes.some((axis) => Number(axis.text('KeyCount')) > 1)) moved.add(fullName(textOf(track.values()[0])))
  }
  return models.filter(({ id }) => moved.has(id))
}
