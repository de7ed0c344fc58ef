/** An FBX mesh's polygons, with what its layers and its skin give each corner. */
import { oncePer } from '../../../../core/base/cache.ts'
import { InputError } from '../../../../core/base/errors.ts'
import { addTo, sumOf } from '../../../../core/base/lists.ts'
import type { Channel, Polygons } from '../polygons.ts'
import { activeShapes, morphed, type Shape } from './blend-shapes.ts'
import { Fields } from './fields.ts'
import type { FbxObject } from './objects.ts'
import { damaged, type FbxArray } from './records.ts'
import { clustersOf, skinChannels, type Cluster } from './skin.ts'

/** Values that are given for each corner, point or polygon, or once for all. */
interface Layer {
  name: string
  mapping: string
  values?: FbxArray
  indices?: FbxArray
}

/** A mesh whose arrays are not decompressed yet. */
export interface FbxGeometry {
  corners: FbxArray
  points: FbxArray
  normal?: Layer
  color?: Layer
  material?: Layer
  uvs: Layer[]
  clusters: Cluster[]
  shapes: Shape[]
  /** The file asks for it to be drawn as a subdivision surface. */
  isSubdivided: boolean
}

export interface PolygonTopology extends Pick<Polygons, 'starts'> {
  /** The control point index of each corner. */
  points: Int32Array
}

/** Undefined for a mesh without polygons. */
export function geometryOf(mesh: FbxObject): FbxGeometry | undefined {
  const fields = mesh.fields()
  const [corners, points] = ['PolygonVertexIndex', 'Vertices'].map((name) => fields.array(name))
  if (!corners?.length) return undefined
  if (!points) throw damaged()
  const layers = (kind: string, values: string, indices = ''): Layer[] =>
    fields.all(`LayerElement${kind}`).map((record) => {
      const layer = new Fields(record.children())
      return {
        name: layer.text('Name'),
        mapping: layer.text('MappingInformationType'),
        values: layer.array(values),
        indices: layer.text('ReferenceInformationType') === 'Direct' ? undefined : layer.array(indices),
      }
    })
  return {
    corners,
    points,
    normal: layers('Normal', 'Normals', 'NormalsIndex').at(0),
    color: layers('Color', 'Colors', 'ColorIndex').at(0),
    material: layers('Material', 'Materials').at(0),
    uvs: layers('UV', 'UV', 'UVIndex'),
    clusters: clustersOf(mesh),
    shapes: activeShapes(mesh, fields),
    isSubdivided: Number(fields.text('Smoothness')) > 0 && Number(fields.text('PreviewDivisionLevels')) > 0,
  }
}

/** An upper bound on the size of its decompressed arrays. */
export function geometryBytes({
  corners,
  points,
  normal,
  color,
  material,
  uvs,
  clusters,
  shapes,
}: FbxGeometry): number {
  const arrays = [
    corners,
    points,
    ...[normal, color, material, ...uvs].flatMap((layer) => [layer?.values, layer?.indices]),
    ...clusters.flatMap((cluster) => [cluster.points, cluster.weights]),
    ...shapes.flatMap((shape) => [shape.points, shape.shifts]),
  ]
  return Float64Array.BYTES_PER_ELEMENT * sumOf(arrays, (array) => array?.length ?? 0)
}

/** The last corner of a polygon is written with its bits flipped. */
export function topologyOf(geometry: FbxGeometry): PolygonTopology {
  const written = geometry.corners.read()
  const [points, starts] = [new Int32Array(written.length), new Int32Array(written.length + 1)]
  const pointCount = Math.floor(geometry.points.length / 3)
  let polygons = 0
  for (let corner = 0; corner < written.length; corner++) {
    const index = written[corner] | 0
    const point = index < 0 ? ~index : index
    if (point >= pointCount) throw new InputError(`a polygon names vertex ${point}, but its mesh has ${pointCount}`)
    points[corner] = point
    if (index < 0) starts[++polygons] = corner + 1
  }
  if (starts[polygons] !== written.length) throw damaged()
  return { points, starts: starts.slice(0, polygons + 1) }
}

function channelOf(layer: Layer | undefined, size: number, { starts, points }: PolygonTopology): Channel | undefined {
  if (!layer?.values) return undefined
  const [values, through] = [layer.values.read(), layer.indices?.read()]
  const [byCorner, byPoint, byPolygon] = [/^ByPolygonVertex$/, /^By(Vert|ControlPoint)/, /^ByPolygon$/].map((kind) =>
    kind.test(layer.mapping),
  )
  if (!(byCorner || byPoint || byPolygon || layer.mapping === 'AllSame')) return undefined
  const indices = new Int32Array(points.length)
  for (let corner = 0, polygon = 0; corner < points.length; corner++) {
    if (corner === starts[polygon + 1]) polygon++
    const item = byCorner ? corner : byPoint ? points[corner] : byPolygon ? polygon : 0
    const index = through ? through[item] : item
    indices[corner] = index >= 0 && (index + 1) * size <= values.length ? index : -1
  }
  return { size, values, indices }
}

/** Returns a function that gives the polygons with a set of UVs. */
export function polygonsOf(geometry: FbxGeometry, outline: PolygonTopology): (uvSet: number) => Polygons {
  const { points, uvs, clusters, shapes } = geometry
  const [normal, color] = [channelOf(geometry.normal, 3, outline), channelOf(geometry.color, 4, outline)]
  const channels = {
    position: { size: 3, values: morphed(points.read(), shapes), indices: outline.points },
    ...(normal && { normal }),
    ...(color && { color }),
    ...(clusters.length > 0 && skinChannels(clusters, Math.floor(points.length / 3), outline.points)),
  }
  return oncePer((uvSet) => {
    const uv = channelOf(uvs[uvSet] ?? uvs[0], 2, outline)
    return { starts: outline.starts, channels: { ...channels, ...(uv && { uv }) } }
  })
}

/** The polygons that have an area, by the index of their material among the model's, in the order of first use. */
export function facesBySlot(
  { material }: FbxGeometry,
  { starts }: PolygonTopology,
  slots: number,
): Map<number, number[]> {
  const written = material?.values?.read() ?? []
  const faces = new Map<number, number[]>()
  for (let face = 0; face + 1 < starts.length; face++) {
    if (starts[face + 1] - starts[face] < 3) continue
    const named = written[material?.mapping === 'AllSame' ? 0 : face] ?? 0
    addTo(faces, named >= 0 && named < slots ? named : -1, face)
  }
  return faces
}
