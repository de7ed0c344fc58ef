/** The nodes that draw something, and the parts that they draw. */
import type { Accessor, GLTF, Material, Primitive } from '@gltf-transform/core'
import { mat4, quat } from 'gl-matrix'
import { InputError } from '../../../core/base/errors.ts'
import { sum } from '../../../core/base/lists.ts'
import type { ModelNode, ModelPart } from '../../../core/scene/model.ts'
import { withErrorContext } from '../files.ts'
import { checkNumbers, extensionIn } from './check.ts'
import { floatsOf } from './floats.ts'
import { checkCount, checkGeometryBytes } from './limits.ts'
import type { MaterialBinding } from './materials.ts'
import { buildPart, partBytes, trianglesOf } from './part.ts'
import { idMaker, type Placement } from './placement.ts'
import { pointsLeftOut, type Note } from './source.ts'

export interface Drawn {
  id: string
  node: GLTF.INode
  world: mat4
  mesh: number
  instances: number
}

export interface Unpacked {
  json: GLTF.IGLTF
  accessors: Accessor[]
  /** For each mesh that is drawn, the primitives that have triangles. */
  primitives: Map<number, Primitive[]>
}

export function statedTriangles({ attributes, indices, mode }: GLTF.IMeshPrimitive, { accessors }: GLTF.IGLTF): number {
  return attributes.POSITION === undefined ? 0 : trianglesOf(accessors![indices ?? attributes.POSITION].count, mode)
}

function instancingOf(node: GLTF.INode): Record<string, number> {
  return extensionIn(node, 'EXT_mesh_gpu_instancing')?.attributes ?? {}
}

/** Counts what the scene draws against the limits, from the JSON alone. */
export function drawnNodes(json: GLTF.IGLTF, { shown }: Placement, notes: Note[]): Drawn[] {
  const sizes = (json.meshes ?? []).map(({ primitives }) => {
    const triangles = primitives.map((primitive) => statedTriangles(primitive, json)).filter(Boolean)
    return { triangles: sum(triangles), draws: triangles.length, stored: primitives.length }
  })
  const idOf = idMaker()
  const drawn: Drawn[] = []
  const leftOut: string[] = []
  const totals = { triangles: 0, nodes: 0, draws: 0 }
  for (const { node, world } of shown) {
    const [{ mesh }, attribute] = [node, Object.values(instancingOf(node)).at(0)]
    const instances = attribute === undefined ? 1 : json.accessors![attribute].count
    if (mesh === undefined || instances === 0) continue
    const id = idOf(node.name || json.meshes![mesh].name || 'object')
    const { triangles, draws, stored } = sizes[mesh]
    if (draws < stored) leftOut.push(id)
    if (draws === 0) continue
    drawn.push({ id, node, world, mesh, instances })
    totals.triangles += instances * triangles
    totals.nodes += instances
    totals.draws += draws
  }
  for (const what of ['triangles', 'nodes', 'draws'] as const) checkCount(what, totals[what])
  if (drawn.length === 0) {
    throw new InputError(`its scene has no triangles to draw${leftOut.length > 0 ? ', only points or lines' : ''}`)
  }
  notes.push(...pointsLeftOut(leftOut))
  return drawn
}

/** A matrix for each of a node's instances. */
function instanceMatrices({ id, node, instances }: Drawn, worldFromNode: mat4, accessors: Accessor[]): Float32Array {
  const instancing = instancingOf(node)
  if (Object.keys(instancing).length === 0) return new Float32Array(worldFromNode)
  const [translations, rotations, scales] = ['TRANSLATION', 'ROTATION', 'SCALE'].map((semantic) =>
    semantic in instancing ? floatsOf(accessors[instancing[semantic]]) : undefined,
  )
  const matrices = new Float32Array(instances * 16)
  for (let i = 0; i < instances; i++) {
    const matrix = matrices.subarray(i * 16, i * 16 + 16)
    const rotation = rotations ? quat.normalize(quat.create(), rotations.subarray(i * 4, i * 4 + 4)) : quat.create()
    const [translation, scale] = [translations, scales].map((values) => values?.subarray(i * 3, i * 3 + 3))
    mat4.fromRotationTranslationScale(matrix, rotation, translation ?? [0, 0, 0], scale ?? [1, 1, 1])
    mat4.multiply(matrix, worldFromNode, matrix)
  }
  checkNumbers(`an instance of object "${id}"`, matrices)
  return matrices
}

/** The matrix from the mesh to the world for each joint. */
function jointMatrices({ joints, inverseBindMatrices }: GLTF.ISkin, accessors: Accessor[], worlds: mat4[]): mat4[] {
  const bindings = inverseBindMatrices === undefined ? undefined : floatsOf(accessors[inverseBindMatrices])
  return joints.map((joint, i) =>
    mat4.multiply(mat4.create(), worlds[joint], bindings?.subarray(i * 16, i * 16 + 16) ?? mat4.create()),
  )
}

export async function buildObjects(
  drawn: Drawn[],
  { json, accessors, primitives }: Unpacked,
  { worlds }: Placement,
  lookOf: (material: Material | null) => MaterialBinding,
  onProgress: (fraction: number) => void,
): Promise<{ nodes: ModelNode[]; parts: ModelPart[] }> {
  const parts: ModelPart[] = []
  const nodes: ModelNode[] = []
  const skins = (json.skins ?? []).map((skin) => jointMatrices(skin, accessors, worlds))
  const built = new Map<string, number[]>()
  let bytes = 0
  for (const object of drawn) {
    onProgress(nodes.length / drawn.length)
    const { id, node, mesh, world } = object
    const own = primitives.get(mesh)!
    const skin = own.some((primitive) => primitive.getAttribute('JOINTS_0')) ? node.skin : undefined
    const weights = node.weights?.length ? node.weights : (json.meshes![mesh].weights ?? [])
    const pose = { weights, worldFromMesh: skin === undefined ? undefined : skins[skin] }
    const key = JSON.stringify([mesh, skin, node.weights])
    if (!built.has(key)) {
      built.set(key, [])
      for (const primitive of own) {
        const look = lookOf(primitive.getMaterial())
        checkGeometryBytes((bytes += partBytes(primitive, look, pose)))
        const part = await withErrorContext(`object "${id}"`, 'its mesh is malformed', () =>
          buildPart(primitive, look, pose),
        )
        built.get(key)!.push(parts.push(part) - 1)
      }
    }
    // glTF places a skinned mesh by its joints alone, and ignores its node's transform.
    const worldFromObject = instanceMatrices(object, pose.worldFromMesh ? mat4.create() : world, accessors)
    nodes.push({ id, parts: built.get(key)!, worldFromObject })
  }
  return { nodes, parts }
}
