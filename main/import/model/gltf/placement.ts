/** Where a glTF's nodes stand in the world. It is read from the JSON, where a matrix keeps its shear. */
import type { GLTF } from '@gltf-transform/core'
import { mat4, type quat, type vec3 } from 'gl-matrix'
import { InputError } from '../../../../core/base/errors.ts'
import { labelOf } from './check.ts'
import { checkNumbers } from '../limits.ts'

export interface Placement {
  /** The nodes of the scene that the file shows, depth first. */
  inScene: number[]
  /** These hold every node of the file, since a joint need not be in the scene. */
  parents: Int32Array
  locals: mat4[]
  worlds: mat4[]
}

/** Each node's parent, or -1, and an order in which parents come before their children. */
function hierarchyOf(nodes: GLTF.INode[]): { parents: Int32Array; order: number[] } {
  const label = (index: number): string => labelOf('node', index, nodes[index].name)
  const parents = new Int32Array(nodes.length).fill(-1)
  let shared: number | undefined
  for (const [parent, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      if (parents[child] >= 0) shared ??= child
      parents[child] = parent
    }
  }
  if (shared !== undefined) {
    throw new InputError(`${label(shared)} has two parents, so the nodes form a cycle or are no tree`)
  }
  const order: number[] = []
  const waiting = [...nodes.keys()].filter((index) => parents[index] < 0).reverse()
  while (waiting.length > 0) {
    const index = waiting.pop()!
    const { children = [] } = nodes[index]
    order.push(index)
    for (let i = children.length - 1; i >= 0; i--) waiting.push(children[i])
  }
  if (order.length < nodes.length) {
    const reached = new Set(order)
    throw new InputError(`the nodes form a cycle at or above ${label(nodes.findIndex((_, i) => !reached.has(i)))}`)
  }
  return { parents, order }
}

/** Uses doubles, so that a long chain of nodes far from the origin keeps its precision. */
function matrixOf({ matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }: GLTF.INode): mat4 {
  const own = Array<number>(16).fill(0) as mat4
  if (matrix) return mat4.copy(own, matrix as mat4)
  return mat4.fromRotationTranslationScale(own, rotation as quat, translation as vec3, scale as vec3)
}

export function placeNodes({ nodes = [], scenes, scene: chosen = 0 }: GLTF.IGLTF, takesAll = false): Placement {
  const { parents, order } = hierarchyOf(nodes)
  const roots = new Set(scenes?.[chosen] && !takesAll ? scenes[chosen].nodes : order)
  const inScene = new Set<number>()
  const locals = nodes.map(matrixOf)
  const worlds = locals.map((local) => [...local] as mat4)
  for (const index of order) {
    const parent = parents[index]
    if (parent >= 0) mat4.multiply(worlds[index], worlds[parent], locals[index])
    checkNumbers(labelOf('node', index, nodes[index].name), worlds[index])
    if (roots.has(index) || inScene.has(parent)) inScene.add(index)
  }
  return { inScene: [...inScene], parents, locals, worlds }
}
