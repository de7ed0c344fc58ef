/** An FBX mesh's polygons, with what its layers and its skin give each corner. */
import type { mat4 } from 'gl-matrix'
import { InputError } from '../../../../core/base/errors.ts'
import { addTo, sumOf } from '../../../../core/base/lists.ts'
import type { Channel, Polygons } from '../polygons.ts'
import { Fields, linked, type FbxObject } from './graph.ts'
import { damaged, type FbxArray } from './records.ts'

/** Values that are given for each corner, point or polygon, or once for all. */
interface Layer {
  name: string
  mapping: string
  values?: FbxArray
  indices?: FbxArray
}

interface Cluster {
  joint: FbxObject
  points: FbxArray
  weights: FbxArray
  jointFromModel: mat4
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
}

export interface PolygonTopology extends Pick<Polygons, 'starts'> {
  /** The control point index of each corner. */
  points: Int32Array
}

const INFLUENCES_PER_SET = 4
/** A vertex keeps its eight strongest bone weights. Engines keep four by default. */
const INFLUENCE_SETS = 2

function clustersOf(mesh: FbxObject): Cluster[] {
  const skin = linked(mesh, 'Deformer', 'Skin').at(0)
  return (skin ? linked(skin, 'Deformer', 'Cluster') : []).flatMap((cluster) => {
    const [fields, joint] = [cluster.fields(), linked(cluster, 'Model').at(0)]
    const [points, weights, transform] = ['Indexes', 'Weights', 'Transform'].map((name) => fields.array(name))
    if (!joint || !points || !weights) return []
    if (transform?.length !== 16 || points.length !== weights.length) throw damaged()
    return { joint, points, weights, jointFromModel: [...transform.read()] as mat4 }
  })
}

/** Undefined for a mesh without polygons. */
export function geometryOf(mesh: FbxObject): FbxGeometry | undefined {
  const fields = mesh.fields()
  const [corners, points] = ['PolygonVertexIndex', 'Vertices'].map((name) => fields.array(name))
  if (!corners?.length) return undefined
  if (!points) throw damaged()
  const layers = (kind: string, values: string, indices = ''): Layer[] =>
    fields.all(`LayerElement${kind}`).map(({ children }) => {
      const layer = new Fields(children())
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
  }
}

/** An upper bound on the size of its decompressed arrays. */
export function geometryBytes({ corners, points, normal, color, material, uvs, clusters }: FbxGeometry): number {
  const arrays = [
    corners,
    points,
    ...[normal, color, material, ...uvs].flatMap((layer) => [layer?.values, layer?.indices]),
    ...clusters.flatMap((cluster) => [cluster.points, cluster.weights]),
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

/** Joint 0 is the model itself. A point that is in no cluster follows that joint. */
function skinChannels({ clusters, points }: FbxGeometry, { points: indices }: PolygonTopology): Polygons['channels'] {
  const pointCount = Math.floor(points.length / 3)
  const setLength = pointCount * INFLUENCES_PER_SET
  const [joints, weights] = [0, 1].map(() => new Float32Array(setLength * INFLUENCE_SETS))
  for (const [index, cluster] of clusters.entries()) {
    const shares = cluster.weights.read()
    cluster.points.read().forEach((point, i) => {
      if (!(point >= 0 && point < pointCount)) return
      let weakest = point * INFLUENCES_PER_SET
      for (let first = weakest; first < weights.length; first += setLength) {
        for (let at = first; at < first + INFLUENCES_PER_SET; at++) if (weights[at] < weights[weakest]) weakest = at
      }
      if (shares[i] > weights[weakest]) [joints[weakest], weights[weakest]] = [index + 1, shares[i]]
    })
  }
  const channels: Polygons['channels'] = {}
  for (let set = 0; set < INFLUENCE_SETS; set++) {
    const [ownJoints, ownWeights] = [joints, weights].map((all) => all.subarray(set * setLength, (set + 1) * setLength))
    if (set > 0 && !ownWeights.some(Boolean)) break
    channels[`JOINTS_${set}`] = { size: INFLUENCES_PER_SET, values: ownJoints, indices }
    channels[`WEIGHTS_${set}`] = { size: INFLUENCES_PER_SET, values: ownWeights, indices }
  }
  return channels
}

/** Returns a function that gives the polygons with the UV set of that name, or else the first. */
export function polygonsOf(geometry: FbxGeometry, outline: PolygonTopology): (uvSet?: string) => Polygons {
  const { points, normal, color, uvs, clusters } = geometry
  const [NORMAL, COLOR_0] = [channelOf(normal, 3, outline), channelOf(color, 4, outline)]
  const channels = {
    POSITION: { size: 3, values: points.read(), indices: outline.points },
    ...(NORMAL && { NORMAL }),
    ...(COLOR_0 && { COLOR_0 }),
    ...(clusters.length > 0 && skinChannels(geometry, outline)),
  }
  const unpacked = new Map<Layer | undefined, Channel | undefined>()
  return (uvSet) => {
    const layer = uvs.find(({ name }) => name === uvSet) ?? uvs.at(0)
    if (!unpacked.has(layer)) unpacked.set(layer, channelOf(layer, 2, outline))
    const TEXCOORD_0 = unpacked.get(layer)
    return { starts: outline.starts, channels: { ...channels, ...(TEXCOORD_0 && { TEXCOORD_0 }) } }
  }
}

/** The polygons that have an area, by the index of their material among the model's. */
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
