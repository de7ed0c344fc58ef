/** An FBX skin: a cluster for each joint, which lists the points that the joint moves. */
import type { mat4 } from 'gl-matrix'
import type { Mesh } from '../../../../core/frame/pass.ts'
import type { Polygons } from '../polygons.ts'
import { skinned, type Influences } from '../pose.ts'
import { flipWinding } from '../vertices.ts'
import { linked, type FbxObject } from './objects.ts'
import { damaged, type FbxArray } from './records.ts'

export interface Cluster {
  joint: FbxObject
  points: FbxArray
  weights: FbxArray
  jointFromModel: mat4
}

const INFLUENCES_PER_SET = 4
/** A vertex keeps its eight strongest bone weights. Engines keep four by default. */
const INFLUENCE_SETS = 2

/** A cluster that lacks its joint or its bind pose moves nothing. */
export function clustersOf(mesh: FbxObject): Cluster[] {
  const skin = linked(mesh, 'Deformer', 'Skin').at(0)
  return (skin ? linked(skin, 'Deformer', 'Cluster') : []).flatMap((cluster) => {
    const [fields, joint] = [cluster.fields(), linked(cluster, 'Model').at(0)]
    const [points, weights, transform] = ['Indexes', 'Weights', 'Transform'].map((name) => fields.array(name))
    if (!joint || !points || !weights || !transform) return []
    if (transform.length !== 16 || points.length !== weights.length) throw damaged()
    return { joint, points, weights, jointFromModel: [...transform.read()] as mat4 }
  })
}

/** `indices` has each corner's point. Joint 0 is the model itself, which a point that is in no cluster follows. */
export function skinChannels(clusters: Cluster[], pointCount: number, indices: Int32Array): Polygons['channels'] {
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
    channels[`joints${set}`] = { size: INFLUENCES_PER_SET, values: ownJoints, indices }
    channels[`weights${set}`] = { size: INFLUENCES_PER_SET, values: ownWeights, indices }
  }
  return channels
}

/** Changes a mesh that has the skin's channels into one in world space that has none. */
export function posed(mesh: Mesh, worldFromMesh: mat4[]): Mesh {
  const { attributes } = mesh
  const sets: Influences[] = []
  for (let set = 0; attributes[`joints${set}`]; set++) {
    sets.push([attributes[`joints${set}`].data, attributes[`weights${set}`].data])
    delete attributes[`joints${set}`]
    delete attributes[`weights${set}`]
  }
  const rest = { position: attributes.position.data, normal: attributes.normal?.data }
  const { position, normal, mirrored } = skinned(sets, worldFromMesh, rest)
  attributes.position.data = position
  if (normal) attributes.normal.data = normal
  if (mirrored) flipWinding(mesh.indices)
  return mesh
}
