/** The nodes that draw something, and the parts that they draw. */
import type { Material, Mesh, Node, Primitive } from '@gltf-transform/core'
import { mat4 } from 'gl-matrix'
import { InputError } from '../../../core/errors.ts'
import type { ModelNode, ModelPart } from '../../../core/scene/model.ts'
import { blaming } from '../files.ts'
import { floatsOf } from './floats.ts'
import { checkCount, checkGeometryBytes } from './limits.ts'
import type { Look } from './materials.ts'
import { buildPart, partBytes, trianglesOf } from './part.ts'
import { idMaker, instanceCount, instanceMatrices, type Placement } from './placement.ts'
import type { Pose } from './pose.ts'
import { pointsLeftOut, type Note } from './source.ts'

export interface Drawn {
  id: string
  node: Node
  primitives: Primitive[]
}

/** Counts what the scene draws against the limits, before any of it is built. */
export function drawnNodes({ shown }: Placement, notes: Note[]): Drawn[] {
  const idOf = idMaker()
  const drawn: Drawn[] = []
  const leftOut: string[] = []
  const totals = { triangles: 0, nodes: 0, draws: 0 }
  for (const node of shown) {
    const mesh = node.getMesh()
    const instances = instanceCount(node)
    if (!mesh || instances === 0) continue
    const id = idOf(node.getName() || mesh.getName() || 'object')
    const all = mesh.listPrimitives()
    const primitives = all.filter((primitive) => trianglesOf(primitive) > 0)
    if (primitives.length < all.length) leftOut.push(id)
    if (primitives.length === 0) continue
    drawn.push({ id, node, primitives })
    totals.triangles += instances * primitives.reduce((sum, primitive) => sum + trianglesOf(primitive), 0)
    totals.nodes += instances
    checkCount('draws', (totals.draws += primitives.length), 'at least')
  }
  checkCount('triangles', totals.triangles)
  checkCount('nodes', totals.nodes)
  if (drawn.length === 0) {
    throw new InputError(`its scene has no triangles to draw${leftOut.length > 0 ? ', only points or lines' : ''}`)
  }
  notes.push(...pointsLeftOut(leftOut))
  return drawn
}

function poseOf({ node, primitives }: Drawn, { worldFrom }: Placement): Pose {
  const own = node.getWeights()
  const weights = own.length > 0 ? own : node.getMesh()!.getWeights()
  const skin = node.getSkin()
  if (!skin || !primitives.some((primitive) => primitive.getAttribute('JOINTS_0'))) return { weights }
  const accessor = skin.getInverseBindMatrices()
  const bindings = accessor && floatsOf(accessor)
  const worldFromMesh = skin.listJoints().map((joint, i) => {
    const jointFromMesh = bindings?.subarray(i * 16, i * 16 + 16) ?? mat4.create()
    return mat4.multiply(mat4.create(), worldFrom.get(joint)!, jointFromMesh)
  })
  return { weights, worldFromMesh }
}

export async function buildObjects(
  drawn: Drawn[],
  placement: Placement,
  lookOf: (material: Material | null) => Look,
  onProgress: (fraction: number) => void,
): Promise<{ nodes: ModelNode[]; parts: ModelPart[] }> {
  const parts: ModelPart[] = []
  const nodes: ModelNode[] = []
  const unposed = new Map<Mesh, number[]>()
  let bytes = 0
  for (const object of drawn) {
    onProgress(nodes.length / drawn.length)
    const { id, node, primitives } = object
    const pose = poseOf(object, placement)
    const canShare = !pose.worldFromMesh && node.getWeights().length === 0
    const indices = (canShare && unposed.get(node.getMesh()!)) || []
    for (const primitive of indices.length > 0 ? [] : primitives) {
      const look = lookOf(primitive.getMaterial())
      checkGeometryBytes((bytes += partBytes(primitive, look)))
      const part = await blaming(`object "${id}"`, 'its mesh is malformed', () => buildPart(primitive, look, pose))
      indices.push(parts.push(part) - 1)
    }
    if (canShare) unposed.set(node.getMesh()!, indices)
    // Its joints alone place a skinned mesh.
    const worldFromNode = pose.worldFromMesh ? mat4.create() : placement.worldFrom.get(node)!
    nodes.push({ id, parts: indices, worldFromObject: instanceMatrices(node, worldFromNode) })
  }
  return { nodes, parts }
}
